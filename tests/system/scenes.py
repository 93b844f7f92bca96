"""Writes .sparkscene documents."""

import json

from conftest import FIXTURES


def startup():
    """Passes the fps profile. Its entities are a mesh, a camera and a spawn."""
    return json.loads((FIXTURES / "spark/Startup.sparkscene").read_text())


def fields(scene, entity, component=1):
    return scene["entities"][entity]["components"][component]["fields"]


def entity(number, name, parent=-1, **components):
    listed = [{"type": kind, "fields": values} for kind, values in components.items()]
    return {"id": number, "name": name, "parent": parent, "components": listed}


def reflected(*entities):
    return {"version": 1, "entities": list(entities)}


def nodes(*listed, **metadata):
    return {"metadata": metadata, "nodes": list(listed)}

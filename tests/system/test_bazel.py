import os
import shutil
import socket
import subprocess
import time

import pytest

from conftest import PROGRAM, ROOT, run

pytestmark = pytest.mark.integration
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log error.log; events {{}}
http {{
  access_log off; client_body_temp_path body; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
  server {{ listen 127.0.0.1:{port}; root store; dav_methods PUT; create_full_put_path on; client_max_body_size 0; }}
}}
"""
WORKSPACE = f'load("//:levelcook.bzl", "levelcook_repository")\nlevelcook_repository(name = "levelcook", path = "{PROGRAM}")\n'
BUILD = """
load("//:levelcook.bzl", "level_pack")
[level_pack(name = name, src = name + "/level_metadata.json", data = glob([name + "/*", "assets/**"]))
 for name in ["levels/village", "levels/courtyard"]]
"""


@pytest.fixture
def remote_cache(tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    (tmp_path / "nginx.conf").write_text(NGINX.format(port=port))
    with subprocess.Popen(
        [
            shutil.which("nginx") or "/usr/sbin/nginx",
            "-p",
            tmp_path,
            "-c",
            "nginx.conf",
            "-e",
            "error.log",
        ]
    ) as server:
        while not (tmp_path / "nginx.pid").exists() and server.poll() is None:
            time.sleep(0.05)
        yield f"http://127.0.0.1:{port}"
        server.terminate()


def test_a_second_machine_gets_every_pack_from_the_remote_cache(project, remote_cache, tmp_path):
    project.copy_fixtures("levels", "assets")
    project.write("WORKSPACE", WORKSPACE)
    project.write("BUILD", BUILD)
    shutil.copy(ROOT / "scripts/bazel/levelcook.bzl", project.root)
    project("cook", "--no-cache", "-o", tmp_path / "direct")

    def build(base):
        startup = [
            "--batch",
            "--nohome_rc",
            f"--output_user_root={tmp_path}/bazel",
            f"--output_base={tmp_path / base}",
        ]
        return run(
            "bazel", *startup, "build", "//:all", f"--remote_cache={remote_cache}", cwd=project.root
        ).stderr

    assert "remote cache hit" not in build("first")
    assert "2 remote cache hit" in build("second")
    for name in ("levels/village.lpak", "levels/courtyard.lpak"):
        assert (project.root / "bazel-bin" / name).read_bytes() == (
            tmp_path / "direct" / name
        ).read_bytes()


MODULE = f"""
levelcook_repository = use_repo_rule("//:levelcook.bzl", "levelcook_repository")
levelcook_repository(name = "levelcook", path = "{PROGRAM}")
"""
# Bazel fetches these for itself. The rule uses none of them, so empty ones serve without a network.
BAZELS_OWN_MODULES = "apple_support buildozer protobuf rules_cc rules_java rules_license rules_python rules_shell zlib platforms"
HOST_PLATFORM = (
    'use_repo(use_extension("//host:extension.bzl", "host_platform"), "host_platform")\n'
)


def test_the_rule_works_from_a_module_in_todays_bazel(project, tmp_path):
    project.copy_fixtures("levels", "assets")
    project.write("MODULE.bazel", MODULE)
    project.write("BUILD", BUILD)
    shutil.copy(ROOT / "scripts/bazel/levelcook.bzl", project.root)
    project("cook", "--no-cache", "-o", tmp_path / "direct")

    installed = ROOT / "build/bazel"

    def bazel(*words):
        environment = os.environ | {"JAVA_HOME": str(installed / "lib/jvm")}
        return run(
            installed / "bin/bazel",
            "--nohome_rc",
            f"--output_base={tmp_path}/base",
            *words,
            cwd=project.root,
            env=environment,
        )

    bazel("version")  # which unpacks it, with its own copy of `platforms`
    shutil.copytree(next(installed.glob("share/bazel/install/*/platforms")), tmp_path / "platforms")
    # Its sandbox hides /tmp, where a checkout may lie.
    options = [f"--registry=file://{tmp_path}", f"--sandbox_add_mount_pair={PROGRAM.parent}"]
    for name in BAZELS_OWN_MODULES.split():
        project.write(
            f"../{name}/MODULE.bazel",
            f'module(name = "{name}")\n' + HOST_PLATFORM * (name == "platforms"),
        )
        options.append(f"--override_module={name}={tmp_path / name}")

    bazel("build", "//:all", *options)
    for name in ("levels/village.lpak", "levels/courtyard.lpak"):
        assert (project.root / "bazel-bin" / name).read_bytes() == (
            tmp_path / "direct" / name
        ).read_bytes()

#include "cooker/reports/page/plan.hpp"
#include "cooker/reports/routes.hpp"
#include "validator/base/json_writer.hpp"

#include <levelpack/render.hpp>

#include <array>

namespace levelcook::page {

using namespace levelpack;

namespace {

template <class Range>
void write_values(JsonWriter& json, std::string_view key, const Range& values) {
    const auto list = json.array(key);
    for (const auto& value : values)
        json.value(value);
}

template <class Range, class Write>
void write_objects(JsonWriter& json, std::string_view key, const Range& items, Write write) {
    const auto list = json.array(key);
    for (const auto& item : items) {
        const auto object = json.object();
        write(json, item);
    }
}

void write_span(JsonWriter& json, std::string_view key, Span span) {
    write_values(json, key, std::array{span.first, span.size});
}

void write_thing(JsonWriter& json, const Thing& thing) {
    json.member("name", thing.name)
        .member("kind", thing.kind)
        .member("layer", name_of(thing.layer));
    json.member("position", thing.position).member("radius", thing.radius);
    if (thing.is_centre) json.member("isCentre", true);
    json.member_unless_empty("surface", thing.surface);
    json.member_unless_empty("detail", thing.detail);
    json.member_unless_empty("entry", thing.entry);
}

void write_batch(JsonWriter& json, const Batch& batch) {
    json.member("layer", name_of(batch.layer));
    json.member("stride", batch.layout.stride).member("indexSize", batch.index_size);
    write_span(json, "vertices", batch.vertices);
    write_span(json, "indices", batch.indices);
    write_span(json, "copies", batch.copies);
    const Transform& local = batch.local;
    write_values(json, "local", std::array{local.x, local.y, local.z, local.origin});
    if (batch.material >= 0) json.member("look", batch.material);

    const auto offsets = json.object("offsets");
    const auto write_offset = [&](std::string_view name, std::int32_t offset) {
        if (offset >= 0) json.member(name, offset);
    };
    write_offset("position", batch.layout.position);
    write_offset("normal", batch.layout.normal);
    write_offset("uv0", batch.layout.uv0);
    write_offset("uv1", batch.layout.uv1);
    write_offset("color", batch.layout.color);
    write_offset("tag", batch.tag_offset);
}

void write_look(JsonWriter& json, const Material& material) {
    write_values(json, "color", material.base_color);
    // An image says where such a glow is, and the page has only the base colour's.
    json.member("glow", material.emissive_texture.texture < 0 ? material.emissive : Vec3{});
    json.member("cutoff", material.alpha_mode == AlphaMode::mask ? material.alpha_cutoff : 0.0F);
    json.member("isBlended", material.alpha_mode == AlphaMode::blend);
    json.member("isTwoSided", material.double_sided);

    const TextureSlot& slot = material.base_color_texture;
    if (slot.texture < 0) return;
    const auto image = json.object("image");
    json.member("index", slot.texture).member("uvSet", slot.uv_set == 0 ? "uv0" : "uv1");
    json.member("isNearest", slot.nearest != 0);
    write_values(json, "transform", slot.uv_transform);
    write_values(json, "wraps",
                 std::array{static_cast<int>(slot.wrap_u), static_cast<int>(slot.wrap_v)});
}

void write_label(JsonWriter& json, const Label& label) {
    json.member("thing", label.thing).member("text", label.text).member("style", label.style);
}

void write_sights(JsonWriter& json, const Plan& plan) {
    const auto all = json.object("sights");
    for (const auto& [id, sight] : plan.sights) {
        const auto object = json.object(id);
        json.member("position", sight.position)
            .member("radius", sight.radius)
            .member("cut", sight.cut);
        if (sight.thing) json.member("thing", *sight.thing);
        if (sight.shows_whole_route) json.member("showsWholeRoute", true);
        write_legs(json, sight.legs);
    }
}

void write_images(JsonWriter& json, const Plan& plan) {
    const auto all = json.object("images");
    for (const auto& [texture, bytes] : plan.images)
        write_span(json, std::to_string(texture), bytes);
}

void write_strokes(JsonWriter& json, Plan& plan) {
    const auto all = json.object("strokes");
    for (const auto& [layer, strokes] : plan.strokes)
        write_span(json, name_of(layer), plan.store(strokes));
}

} // namespace

std::string write_plan(Plan& plan) {
    JsonWriter json(0);
    {
        const auto document = json.object();
        json.member("isYUp", plan.pack.up_axis() == UpAxis::y);
        write_values(json, "bounds", std::array{plan.bounds.min, plan.bounds.max});
        if (plan.cut) json.member("cut", *plan.cut);
        write_objects(json, "things", plan.things, write_thing);
        write_objects(json, "drawn", plan.drawn, write_batch);
        write_objects(json, "solid", plan.solid, write_batch);
        write_objects(json, "reach", plan.reach, write_batch);
        write_objects(json, "looks", plan.pack.materials(), write_look);
        write_objects(json, "labels", plan.labels, write_label);
        write_images(json, plan);
        write_strokes(json, plan);
        write_sights(json, plan);
    }
    return json.text();
}

} // namespace levelcook::page

"""Cooks each level or scene in one hermetic action, for Bazel's remote cache and execution."""

# A sandbox holds links, and levelcook refuses a link that leaves the project, so the inputs are
# copied first. Names arrive as arguments and never as shell text.
_SCRIPT = """
set -eu
tool=$1 source=$2 pack=$3 count=$4
shift 4
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
while [ "$count" -gt 0 ]; do
  mkdir -p -- "$(dirname -- "$project/$2")"
  cp -L -- "$1" "$project/$2"
  shift 2
  count=$((count - 1))
done
"$tool" cook "$project/$source" --root "$project" -o "$pack" --no-cache -j 1 "$@"
"""

def _from_root(ctx, file):
    root = ctx.attr.root + "/" if ctx.attr.root else ""
    if not file.short_path.startswith(root):
        fail("%s is not under the project root '%s'" % (file.short_path, ctx.attr.root))
    return file.short_path[len(root):]

def _level_pack(ctx):
    pack = ctx.actions.declare_file(ctx.label.name + ".lpak")
    inputs = depset([ctx.file.src] + ctx.files.data).to_list()
    source = _from_root(ctx, ctx.file.src)
    arguments = [ctx.file.levelcook.path, source, pack.path, str(len(inputs))]
    for file in inputs:
        arguments += [file.path, _from_root(ctx, file)]
    ctx.actions.run_shell(
        inputs = inputs,
        tools = [ctx.file.levelcook],
        outputs = [pack],
        command = _SCRIPT,
        arguments = arguments + ctx.attr.options,
        env = {"PATH": "/usr/bin:/bin"},
        mnemonic = "LevelCook",
        progress_message = "Cooking %s" % ctx.label,
    )
    return [DefaultInfo(files = depset([pack]), runfiles = ctx.runfiles([pack]))]

level_pack = rule(
    implementation = _level_pack,
    doc = "Writes <name>.lpak.",
    attrs = {
        "src": attr.label(
            mandatory = True,
            allow_single_file = True,
            doc = "A level_metadata.json, or a scene.",
        ),
        "data": attr.label_list(
            allow_files = True,
            doc = "All else that it reads: models, textures, levelcook.json.",
        ),
        "root": attr.string(doc = "The project root, from the workspace's root."),
        "options": attr.string_list(doc = "More flags, such as --playtest."),
        "levelcook": attr.label(
            allow_single_file = True,
            cfg = "exec",
            default = "@levelcook//:levelcook",
        ),
    },
)

def _levelcook_repository(ctx):
    program = ctx.attr.path or ctx.which("levelcook")
    if not program:
        fail("levelcook is not on the PATH; install it, or give levelcook_repository a path")
    ctx.symlink(program, "levelcook")
    ctx.file("BUILD", 'exports_files(["levelcook"])\n')

levelcook_repository = repository_rule(
    implementation = _levelcook_repository,
    doc = "Makes the installed program an input of each action, so a new version cooks again.",
    attrs = {
        "path": attr.string(doc = "The program's absolute path. By default, the PATH is searched."),
    },
    local = True,
    environ = ["PATH"],
)

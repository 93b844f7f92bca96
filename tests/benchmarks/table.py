"""Prints the benchmark's Markdown table."""


def seconds(value):
    for scale, unit in ((1, "s"), (1e-3, "ms"), (1e-6, "µs")):
        if value >= scale:
            return f"{value / scale:.3g} {unit}"
    return f"{value / 1e-9:.3g} ns"


def megabytes(value):
    return f"{value / 1e6:.0f} MB"


def print_heading():
    print("| Measure | levelcook | Compared with | Ratio | At most |")
    print("|---|---|---|---|---|")


def row(name, ours, peer_name, peer, most=None, show=seconds):
    """`most` is the target for the ratio of our figure to the peer's, where there is one."""
    ratio = ours / peer
    if most is None:
        verdict = ""
    elif ratio <= most:
        verdict = f"{most:.3g}, met"
    else:
        verdict = f"{most:.3g}, **missed**"

    cells = [name, show(ours), f"{peer_name}: {show(peer)}", f"{ratio:.2f}", verdict]
    print(f"| {' | '.join(cells)} |", flush=True)


def row_with_limit(name, ours, limit, show=seconds):
    row(name, ours, "limit", limit, most=1, show=show)

"""Prints the playtest's accuracy. From tests/system: python3 -m quests LEVELCOOK FOLDER."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from quests.marking import mark_quest


def main():
    parser = argparse.ArgumentParser(prog="python3 -m quests", description=__doc__)
    parser.add_argument("levelcook", type=Path)
    parser.add_argument("folder", type=Path, help="where the levels are written")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=1200)
    options = parser.parse_args()

    with ProcessPoolExecutor() as pool:
        mark = partial(mark_quest, options.levelcook, options.folder, options.seed)
        marks = list(pool.map(mark, range(options.count)))

    wrong = [each for each in marks if each.missed or each.invented or each.flaws]
    for each in wrong:
        print(each)
    faulty = [each for each in marks if each.faults]
    sound = [each for each in marks if not each.faults]
    print(f"faults found: {sum(not each.missed for each in faulty)} of {len(faulty)}")
    print(f"false alarms: {sum(bool(each.invented) for each in sound)} of {len(sound)}")
    print(f"faulty levels with a wrong finding: {sum(bool(each.invented) for each in faulty)}")
    print(f"levels with a flaw in a route: {sum(bool(each.flaws) for each in marks)}")
    return int(bool(wrong))


if __name__ == "__main__":
    sys.exit(main())

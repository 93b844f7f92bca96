// Finds things by name.

const MATCHES_IN_A_PAGE = 25;

/**
 * Without case and accents.
 * @param {string} text
 */
function folded(text) {
  return text
    .normalize("NFD")
    .replace(/\p{Mn}/gu, "")
    .toUpperCase();
}

class Search {
  /**
   * @param {Thing[]} things
   * @param {Readout} readout
   * @param {(thing: number) => void} show
   */
  constructor(things, readout, show) {
    this.things = things;
    this.readout = readout;
    this.show = show;
    this.names = things.map((thing) => (thing.layer === "findings" ? "" : folded(thing.name)));
    /** @type {number[]} */
    this.matches = [];

    const box = query("#search", HTMLInputElement);
    box.addEventListener("input", () => this.look(folded(box.value.trim())));
    box.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && this.matches.length > 0) show(this.matches[0]);
    });
    byId("finder").hidden = false;
    byId("more-matches").addEventListener("click", () => this.listMore()?.focus());
  }

  /** @param {string} words */
  look(words) {
    const { names } = this;
    const holding = words ? [...names.keys()].filter((thing) => names[thing].includes(words)) : [];
    this.matches = holding.sort((a, b) => Number(names[b] === words) - Number(names[a] === words));

    const count = this.matches.length;
    const tally =
      count === 0 ? "No object has that in its name." : `${count.toLocaleString("en")} found`;
    byId("match-count").textContent = words ? tally : "";
    byId("matches").replaceChildren();
    this.listMore();
    byId("finder").scrollIntoView({ block: "nearest" });
  }

  /** Gives the first button that it adds. */
  listMore() {
    const list = byId("matches");
    const page = this.matches.slice(
      list.childElementCount,
      list.childElementCount + MATCHES_IN_A_PAGE,
    );
    const buttons = page.map((thing) => {
      const button = element("button", "", ...this.readout.describe(this.things[thing]));
      button.addEventListener("click", () => this.show(thing));
      return button;
    });
    list.append(...buttons.map((button) => element("li", "", button)));
    byId("more-matches").hidden = list.childElementCount === this.matches.length;
    return buttons.at(0);
  }
}

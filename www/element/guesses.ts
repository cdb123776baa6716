// Questions in an author's prose, which take a guess and answer it. docs/embedding.md has the markup.

interface Guess {
  chosen: string;
  /** What was chosen when the answer was first opened. */
  checked?: string;
}

type Guesses = Map<string, Guess>;

const OPTIONS = "[data-guess] input[type=radio]";

/** Where storage is forbidden. By page, since a site may change its page without loading another. */
const unstored = new Map<string, Guesses>();
const storageKey = (): string =>
  `point-attention:guesses:${location.pathname.replace(/index\.html$/, "")}`;

/** Read afresh each time, since another tab may have added some. */
function current(): Guesses {
  try {
    return (
      unstored.get(storageKey()) ?? new Map(JSON.parse(localStorage.getItem(storageKey()) ?? "[]"))
    );
  } catch {
    return new Map();
  }
}

function store(guesses: Guesses): void {
  try {
    if (guesses.size > 0) localStorage.setItem(storageKey(), JSON.stringify([...guesses]));
    else localStorage.removeItem(storageKey());
  } catch {
    unstored.set(storageKey(), guesses);
  }
}

const all = <T extends HTMLElement>(selector: string): T[] => [
  ...document.querySelectorAll<T>(selector),
];

/** Brings the page's questions, answers and recap into line with the reader's guesses. */
export function showGuesses(): void {
  const options = all<HTMLInputElement>(OPTIONS);
  if (options.length === 0) return;
  const [guesses, missed] = [current(), new Set<string>()];
  for (const option of options) {
    const guess = guesses.get(option.name);
    option.checked = guess?.chosen === option.value;
    if (guess?.checked === option.value && !("right" in option.dataset)) missed.add(option.name);
  }
  for (const answer of all("[data-answers] [data-if]")) {
    const name = answer.closest<HTMLElement>("[data-answers]")?.dataset.answers ?? "";
    answer.hidden = guesses.get(name)?.chosen !== answer.dataset.if;
  }
  for (const idea of all("[data-revisit]")) {
    const name = idea.dataset.revisit;
    idea.hidden = name ? !missed.has(name) : missed.size === 0;
  }
  for (const button of all("[data-clear-guesses]")) button.hidden = guesses.size === 0;
}

function update(change: (guesses: Guesses) => void): void {
  const guesses = current();
  change(guesses);
  // Only the first choice counts, since the reader may go on to read the other choices' answers.
  for (const answers of all("[data-answers][open]")) {
    const guess = guesses.get(answers.dataset.answers ?? "");
    if (guess) guess.checked ??= guess.chosen;
  }
  store(guesses);
  showGuesses();
}

export function startGuesses(): void {
  document.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.matches(OPTIONS))) return;
    const { name, value } = target;
    update((guesses) => guesses.set(name, { ...guesses.get(name), chosen: value }));
  });
  // The arrows choose an option, and mdBook would also turn the page.
  document.addEventListener(
    "keydown",
    (event) => {
      const isOption = event.target instanceof Element && event.target.matches(OPTIONS);
      if (isOption && event.key.startsWith("Arrow")) event.stopPropagation();
    },
    true,
  );
  // This event does not bubble.
  document.addEventListener(
    "toggle",
    ({ target }) => (target as Element).matches("[data-answers]") && update(() => {}),
    true,
  );
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("[data-clear-guesses]"))) return;
    for (const answers of all("[data-answers]")) answers.removeAttribute("open");
    update((guesses) => guesses.clear());
  });
}

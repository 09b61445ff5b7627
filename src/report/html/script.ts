/** Filters the findings in the browser. It only hides and counts, and never turns text into markup. */
export const SCRIPT = String.raw`
const form = document.getElementById("filters");
const findings = Array.from(document.querySelectorAll(".finding"), (element) => ({
  element,
  ...element.dataset,
  text: element.textContent.toLowerCase(),
}));

function show({ severity = "", check = "", agent = "", text = "" }) {
  const words = text.toLowerCase().split(/\s+/);
  const matches = (finding) =>
    (!severity || finding.severity === severity) && (!check || finding.check === check) &&
    (!agent || finding.agents.split(" ").includes(agent)) && words.every((word) => finding.text.includes(word));
  for (const finding of findings) finding.element.hidden = !matches(finding);
  const count = findings.filter(({ element }) => !element.hidden).length;
  document.getElementById("shown").textContent = count < findings.length ? count.toLocaleString("en") + " of " : "";
  document.getElementById("no-match").hidden = count > 0;
}

if (form) {
  form.hidden = false;
  form.addEventListener("input", () => show(Object.fromEntries(new FormData(form))));
  form.addEventListener("reset", () => show({}));
  form.addEventListener("submit", (event) => event.preventDefault());
}
`;

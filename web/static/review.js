// The Review page: decisions without leaving it. Only the drafts that a form was about are shown anew,
// so a later approval of many cannot cover a change that arrived out of the person's sight.

const outcome = document.querySelector(".outcome");
const seenBy = (form) => new FormData(form).getAll("seen").map((value) => value.split(" ")[0]);
const draftIn = (page, id) => page.querySelector(`[data-post="${id}"]`);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function recount() {
  for (const button of document.querySelectorAll("[data-decides]")) {
    const count = seenBy(button.popoverTargetElement ?? button.form).length;
    button.hidden = count === 0;
    button.querySelector("[data-count]")?.replaceChildren(count);
  }
  for (const footer of document.querySelectorAll("[data-card] > footer")) footer.hidden = !footer.querySelector("[data-decides]:not([hidden])");
}

// A draft that has left the queue keeps its heading and its first line.
function close(draft, label) {
  const [heading, text] = [draft.querySelector(".row.apart"), draft.querySelector(".part .lines")];
  const row = element("p", { className: "row closed" });
  const tone = { Approved: "good", Rejected: "bad" }[label] ?? "";
  row.append(element("span", { className: `status ${tone}`, textContent: label }));
  row.append(element("span", { className: "line grow hint", dir: "auto", textContent: text?.textContent ?? "" }));
  draft.replaceChildren(heading, row);
}

// showAnew puts the page's version of each draft in place of the one on the screen, and returns the first.
function showAnew(page, ids, label) {
  const cards = new Set(ids.map((id) => draftIn(document, id).closest("[data-card]")));
  for (const id of ids) {
    const fresh = draftIn(page, id);
    if (fresh) draftIn(document, id).replaceWith(fresh);
    else close(draftIn(document, id), label ?? "No longer here");
  }
  for (const card of cards) {
    const footer = page.querySelector(`[data-card="${card.dataset.card}"] > footer`);
    card.querySelector(":scope > footer")?.replaceWith(footer ?? "");
  }
  document.querySelector(".waiting")?.replaceChildren(page.querySelector(".review").dataset.waiting);
  recount();
  return draftIn(document, ids[0]);
}

function complain(lines, form, draft) {
  const alert = element("div", { className: "banner bad refusal", role: "alert" });
  alert.append(...lines.map((textContent) => element("p", { className: "lines", dir: "auto", textContent })));
  if (draft) draft.prepend(alert);
  else if (form.popover) form.prepend(alert);
  else (form.closest(".controls") ?? form).before(alert);
  (draft ?? alert).scrollIntoView({ block: draft ? "start" : "nearest" });
}

async function send(form) {
  const ids = seenBy(form);
  const answer = await fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const problems = [...page.querySelectorAll("[role=alert] p")].map((line) => line.textContent);
  // The sign-in has ended. Sent in the usual way, the form leads to signing in and back.
  if (page.querySelector("[name=kept]")) return form.submit();
  const isReview = page.querySelector(".review");
  if (!isReview && problems.length === 0) throw new Error(answer.statusText);
  // It was answered, so sending it again is no repeat.
  form.elements.once.value += "+";
  if (!isReview) return complain(problems, form);
  const revisionIn = (where, id) => Number(draftIn(where, id)?.dataset.revision);
  if (answer.ok) {
    // The form's own change raised each revision by one.
    const overtaken = ids.filter((id) => revisionIn(page, id) > revisionIn(document, id) + 1);
    outcome.textContent = page.querySelector(".banner[role=status]")?.textContent ?? "";
    showAnew(page, ids, form.dataset.done).focus({ preventScroll: true });
    for (const id of overtaken.reverse()) complain(["This one has changed again since."], form, draftIn(document, id));
    return;
  }
  const changed = ids.filter((id) => revisionIn(page, id) !== revisionIn(document, id));
  if (changed.length === 0) return complain(problems, form);
  const first = showAnew(page, changed);
  for (const id of changed.slice(1)) complain(["This one has changed too."], form, draftIn(document, id));
  complain(problems, form, first);
}

let sending = false;

document.querySelector(".review").addEventListener("submit", async (event) => {
  const form = event.target;
  if ("plain" in form.dataset) return;
  event.preventDefault();
  if (sending) return;
  sending = true;
  form.ariaBusy = true;
  outcome.textContent = "";
  for (const old of document.querySelectorAll(".refusal")) old.remove();
  try {
    await send(form);
  } catch {
    complain(["No answer came, so this may or may not have been done. Load the page again to see."], form);
  }
  form.ariaBusy = false;
  sending = false;
});

// A dialog is ready to type in. With the autofocus attribute, a browser would complain of having many.
addEventListener("toggle", ({ target, newState }) => {
  if (target.matches(".dialog") && newState === "open") target.querySelector("textarea, input:not([type=hidden])").focus();
}, true);

// An alert links to a card, which may be on a later page, or decided by now.
const anchor = decodeURIComponent(location.hash.slice(1));
if (anchor && !document.getElementById(anchor)) {
  const draft = draftIn(document, CSS.escape(anchor));
  if (draft) draft.scrollIntoView();
  else if (document.querySelector("[rel=next]") && !location.search) location.replace(`?batch=${encodeURIComponent(anchor)}`);
  else document.querySelector(".decided").hidden = false;
}

// Keeping the game in sight: a phone scrolls to what needs an answer.

const WANTS_ATTENTION = ".turn .hint, .turn .message, .lane:enabled, .turn.won h1";
let attended = "";
let pointedAt = "";

/** Called after every redraw. */
export function scrollToNews() {
  showNews();
  // A long list does not fit a small phone, so the line that the button has reached is kept in sight.
  const line = document.querySelector('.turn .listing [aria-current="true"]');
  const words = line?.textContent ?? "";
  if (words !== pointedAt) line?.scrollIntoView({ block: "nearest" });
  pointedAt = words;
}

function showNews() {
  // A new roll is fetched from under the buttons, but nobody is pulled back from the camera's picture for it.
  const rolled = document.querySelector(".turn .draft");
  const found = document.querySelector(".turn .listing h2, .asking h2") ?? document.querySelector(WANTS_ATTENTION) ?? (rolled?.closest(".turn").getBoundingClientRect().top > 0 ? rolled : null);
  const news = found?.textContent ?? "";
  if (news === attended) return;
  attended = news;
  if (found?.matches(".turn.won h1")) scrollTo(0, 0);
  (found?.closest(".turn") ?? found?.closest(".listing, .board"))?.scrollIntoView({ block: "nearest" });
}

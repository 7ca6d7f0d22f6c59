// Keeps a page current: fetches it again each second and changes only what differs, so focus and scrolling stay.
(() => {
  "use strict";
  const PAUSE = 1000;
  const PATIENCE = 15_000;
  const NO_ANSWER = "The server does not answer, so this page may be out of date. Trying again…";
  const notice = document.getElementById("notice");
  let shown = "";
  let asked = 0;
  let answered = 0;

  function morph(old, fresh) {
    if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) {
      old.replaceWith(fresh);
    } else if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.data !== fresh.data) old.data = fresh.data;
    } else if (!old.isEqualNode(fresh)) {
      old.getAttributeNames().filter(name => !fresh.hasAttribute(name)).forEach(name => old.removeAttribute(name));
      for (const {name, value} of fresh.attributes) {
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      }
      if ("keep" in old.dataset) return;
      const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
      freshes.forEach((child, index) => index < olds.length ? morph(olds[index], child) : old.append(child));
      olds.slice(freshes.length).forEach(child => child.remove());
    }
  }

  /** Null, with a notice, unless the server itself answers: a proxy may send a page of its own when that is down. */
  async function request(address, method) {
    try {
      const answer = await fetch(address, {method, signal: AbortSignal.timeout(PATIENCE)});
      const text = await answer.text();
      const isHtml = answer.headers.get("Content-Type")?.startsWith("text/html");
      const isOurs = isHtml ? text.includes('<div id="page">') : answer.ok;
      notice.textContent = isOurs ? "" : isHtml || answer.status > 500 || !text ? NO_ANSWER : text;
      return isOurs && isHtml ? text : null;
    } catch {
      notice.textContent = NO_ANSWER;
      return null;
    }
  }

  async function refresh() {
    const {href, search} = location;
    const turn = ++asked;
    const html = await request(href, "GET");
    // Meanwhile a later answer may have come, or another page of a list been chosen.
    if (turn < answered || search !== location.search) return;
    answered = turn;
    if (html && html !== shown) {
      shown = html;
      morph(document.getElementById("page"), new DOMParser().parseFromString(html, "text/html").getElementById("page"));
    }
    if (html) document.dispatchEvent(new Event("decant:refreshed"));
  }

  async function follow() {
    await new Promise(resume => setTimeout(resume, PAUSE));
    if (!document.hidden) await refresh();
    setTimeout(follow);
  }

  document.addEventListener("click", async ({target, detail: clicks}) => {
    const button = target.closest("[data-run]");
    // By the second click of a double one, Run has become Cancel.
    if (button && clicks < 2) {
      await request(button.dataset.run, "POST");
      await refresh();
    }
  });
  document.addEventListener("decant:readdressed", refresh);
  follow();
})();

// Keeps a page current: fetches it again each second and changes only what differs, so focus and scrolling stay.
(() => {
  "use strict";
  const PAUSE = 1000;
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

  async function request(address, options) {
    try {
      const answer = await fetch(address, options);
      const isPage = answer.headers.get("Content-Type")?.startsWith("text/html");
      const text = await answer.text();
      notice.textContent = answer.ok || isPage ? "" : text;
      return isPage ? text : null;
    } catch {
      notice.textContent = "The server does not answer, so this page may be out of date. Trying again…";
      return null;
    }
  }

  async function refresh() {
    const {href, search} = location;
    const turn = ++asked;
    const html = await request(href);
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
      await request(button.dataset.run, {method: "POST"});
      await refresh();
    }
  });
  document.addEventListener("decant:readdressed", refresh);
  follow();
})();

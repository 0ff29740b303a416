// Added to simcord's view of a channel: it follows the newest message, and leaves links to the front page.
{
  const list = document.getElementById("channel-message-list");
  const timeline = document.getElementById("channel-timeline");
  let newest = 0n;
  let following = true;

  function scrollTo(top) {
    timeline.scrollTop = top;
    timeline.dispatchEvent(new Event("scroll")); // Or simcord puts it back.
  }
  function follow() {
    following = true;
    scrollTo(timeline.scrollHeight);
  }
  // A picture arrives after its message, and makes it taller.
  new ResizeObserver(() => following && follow()).observe(list);
  for (const touch of ["wheel", "touchmove", "pointerdown", "keydown"]) {
    timeline.addEventListener(touch, () => (following = false), { passive: true });
  }

  new MutationObserver(() => {
    const last = [...list.querySelectorAll(".channel-message")].at(-1);
    if (!last || BigInt(last.dataset.messageId) <= newest) return;
    newest = BigInt(last.dataset.messageId);
    const text = last.querySelector(".message-content")?.innerText ?? "";
    parent.postMessage({ news: text.trim().split("\n")[0] }, "FRONT_PAGE");
    follow();
  }).observe(list, { childList: true });

  document.addEventListener("click", (event) => {
    const found = event.target.closest("a")?.href.match(/^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)(?:\/(\d+))?/);
    if (!found) return;
    event.preventDefault();
    parent.postMessage({ link: { channel: found[1], message: found[2] } }, "FRONT_PAGE");
  }, true);

  addEventListener("message", ({ source, data }) => {
    if (source !== parent) return;
    const message = list.querySelector(`[data-message-id="${CSS.escape(data.reveal ?? "")}"]`);
    if (!message) return follow();
    following = false;
    scrollTo(timeline.scrollTop + message.getBoundingClientRect().top - timeline.getBoundingClientRect().top);
    message.animate({ backgroundColor: ["#5865f255", "transparent"] }, 2000);
  });
}

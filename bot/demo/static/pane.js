// Added to simcord's view of a channel: it follows the newest message, and leaves links to the front page.
{
  const list = document.getElementById("channel-message-list");
  const timeline = document.getElementById("channel-timeline");
  const atTheEnd = () => timeline.scrollHeight;
  const MS_A_LINK_HOLDS = 3000; // The board may arrive just after a link to the round above it is followed.
  const startOf = (message) => timeline.scrollTop + message.getBoundingClientRect().top - timeline.getBoundingClientRect().top;
  let newest = 0n;
  let wanted = atTheEnd; // Gives where the view should be, or is null once the reader has taken over.
  let heldUntil = 0;

  function scroll() {
    if (!wanted) return;
    timeline.scrollTop = wanted();
    timeline.dispatchEvent(new Event("scroll")); // Or simcord puts it back.
  }
  // A picture arrives after its message, and makes it taller. simcord then scrolls first.
  new ResizeObserver(() => requestAnimationFrame(() => requestAnimationFrame(scroll))).observe(list);
  for (const touch of ["wheel", "touchmove", "pointerdown", "keydown"]) {
    timeline.addEventListener(touch, () => (wanted = null), { passive: true });
  }

  new MutationObserver(() => {
    const last = [...list.querySelectorAll(".channel-message")].at(-1);
    if (!last || BigInt(last.dataset.messageId) <= newest) return;
    newest = BigInt(last.dataset.messageId);
    const text = last.querySelector(".message-content")?.innerText ?? "";
    parent.postMessage({ news: text.trim().split("\n")[0] }, "FRONT_PAGE");
    if (Date.now() > heldUntil) wanted = atTheEnd;
    scroll();
  }).observe(list, { childList: true });

  document.addEventListener("click", (event) => {
    // A button may turn its message into a longer one, which is then read from its start.
    const tapped = event.target.closest(".component-button")?.closest(".channel-message");
    if (tapped) wanted = () => startOf(tapped) + Math.min(0, tapped.offsetHeight - timeline.clientHeight);
    const found = event.target.closest("a")?.href.match(/^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)(?:\/(\d+))?/);
    if (!found) return;
    event.preventDefault();
    parent.postMessage({ link: { channel: found[1], message: found[2] } }, "FRONT_PAGE");
  }, true);

  addEventListener("message", ({ source, data }) => {
    if (source !== parent) return;
    // Looked up each time, since this pane may not have the message yet.
    const linked = () => list.querySelector(`[data-message-id="${CSS.escape(data.reveal ?? "")}"]`);
    wanted = () => (linked() ? startOf(linked()) : atTheEnd());
    heldUntil = data.reveal ? Date.now() + MS_A_LINK_HOLDS : 0;
    scroll();
    linked()?.animate({ backgroundColor: ["#5865f255", "transparent"] }, 2000);
  });
}

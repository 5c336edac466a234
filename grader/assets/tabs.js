// Shows one panel at a time. The arrow keys move between tabs.

const tabs = [...document.querySelectorAll("button")].filter((button) => button.matches("[role=tab]"));

/** @param {HTMLElement} selectedTab */
function openTab(selectedTab) {
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", String(tab === selectedTab));
    tab.tabIndex = tab === selectedTab ? 0 : -1;
    document.getElementById(tab.getAttribute("aria-controls") ?? "")?.toggleAttribute("hidden", tab !== selectedTab);
  }
}

tabs.forEach((tab, index) => {
  tab.addEventListener("click", () => openTab(tab));
  tab.addEventListener("keydown", (event) => {
    const targetIndex = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (targetIndex === undefined) return;
    event.preventDefault();
    const target = tabs[(targetIndex + tabs.length) % tabs.length];
    openTab(target);
    target.focus();
  });
});
openTab(tabs[0]);

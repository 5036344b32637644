// A new event is most likely where its organiser is.
const menu = document.querySelector("select[name=timezone]");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if ([...menu.options].some((option) => option.value === zone)) menu.value = zone;

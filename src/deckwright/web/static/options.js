// Sentences name options as the command line does. Here each becomes its control's label, and leads to that control.

import { quietButton } from "./dom.js";

const OPTION = /(?<!\S)(--[a-z]+(?:-[a-z]+)*)/;

/** An option that neither `form` nor the list's own form has stays as it is, for the command under the answer. */
export function linkOptions(element, form) {
  const forms = [form, document.getElementById("list-options")];
  for (const text of [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE)) {
    text.replaceWith(...text.data.split(OPTION).map((part, place) => (place % 2 && link(part, forms)) || part));
  }
}

function link(option, forms) {
  const name = option.slice(2).replaceAll("-", "_");
  const control = forms.map((form) => form.querySelector(`label [name=${name}], label [name=${name}_]`)).find(Boolean);
  if (!control || control.closest("[data-magic][hidden], aside[hidden]")) return null;
  const label = control.closest("label");
  return quietButton((label.querySelector("span") ?? label).textContent.trim(), () => reveal(control), "option");
}

export function reveal(control) {
  for (let part = control; part; part = part.parentElement) {
    if (part.localName === "details") part.open = true;
  }
  control.focus();
}

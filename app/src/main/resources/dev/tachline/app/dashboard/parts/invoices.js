import { download, messageOf } from "../base/api.js";
import { h } from "../base/dom.js";
import { UNKNOWN, count, counted } from "../base/format.js";
import { linkWith } from "../base/location.js";
import { note, notice, panel } from "./panels.js";
import { named, table } from "./table.js";

/**
 * One month's invoices in full, and a list of all that are closed. Amounts are as billed.
 *
 * @param {string} tenant
 * @param {Api.Routes["invoices"]} bills
 * @param {Api.Invoice[]} closed
 */
export function invoicePanels(tenant, { month, invoices, notes }, closed) {
  return [
    ...invoices.map((invoice) => invoicePanel(tenant, invoice)),
    invoices.length === 0 && panel("Invoice", null, note(`Nothing is billed for ${month}.`)),
    notes.length > 0 && note(notes.join(" ")),
    closed.length > 0 &&
      panel(
        "Closed invoices",
        null,
        table(
          [
            {
              title: "Number",
              text: true,
              cell: (row) => named(row.number, linkWith({ month: row.month })),
            },
            { title: "Month", text: true, cell: (row) => row.month },
            { title: "Requests", cell: (row) => count(row.requests) },
            { title: "Total", cell: (row) => `${row.total} ${row.currency}` },
          ],
          closed,
        ),
      ),
  ];
}

/**
 * @param {string} tenant
 * @param {Api.Invoice} invoice
 */
function invoicePanel(tenant, { number, month, currency, lines, total, unpriced_requests }) {
  /** @param {string} format */
  const save = (format) => {
    const click = () =>
      download("invoices", { tenant, month, format }, `invoice-${tenant}-${month}.${format}`).catch(
        (error) => section.append(notice("bad", messageOf(error))),
      );
    return h("button", { click }, `Save ${format.toUpperCase()}`);
  };
  /** @type {HTMLElement} */
  const section = panel(
    number === null ? `Draft invoice for ${month}` : `Invoice ${number}`,
    h("div", { class: "group" }, save("html"), save("csv")),
    table(
      [
        { title: "Item", text: true, cell: (line) => line.description },
        { title: "Tokens", cell: (line) => count(line.tokens) },
        { title: "Per million", cell: (line) => line.rate_per_million ?? UNKNOWN },
        { title: currency, cell: (line) => line.amount },
      ],
      lines,
    ),
    h("p", { class: "total" }, "Total ", h("b", {}, `${total} ${currency}`)),
    unpriced_requests > 0 &&
      notice("bad", `The total leaves out ${counted(unpriced_requests, "request")} with no price.`),
  );
  return section;
}

/**
 * The page as it now stands; or, if that is longer than `limit`, only its length.
 * @param {number} limit
 */
export function rendered(limit) {
  const doctype = document.doctype ? new XMLSerializer().serializeToString(document.doctype) : "";
  // eslint-disable-next-line no-restricted-properties -- it is read, not written
  const markup = doctype + (document.documentElement?.outerHTML ?? "");
  return markup.length > limit ? markup.length : markup || " ";
}

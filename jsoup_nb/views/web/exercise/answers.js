/** As `Task.is_answer`, for when there is no kernel. @param {string} text @param {string} first Before any typing. */
export function isAnswer(text, first) {
  return !["", first.trim()].includes(text.trim());
}

/** The backend said no. The message is in the page's language. */
export class Refusal extends Error {
  /**
   * Whether there is nothing to tell: the page gave the call up, or an earlier try had worked.
   * Its message is then not shown.
   */
  isSilent = false;

  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

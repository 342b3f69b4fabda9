/** An edit that makes no sense, with the reason for the user. */
export class Refusal extends Error {}

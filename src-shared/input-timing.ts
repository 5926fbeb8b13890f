/** How long an item is displayed before a repeated key or click may act on it. Below a person's visual reaction time. */
export const MIN_DISPLAY_MS = 150

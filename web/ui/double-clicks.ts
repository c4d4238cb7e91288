/**
 * Makes a double click on any button count once, even when another button has taken its place by the second click.
 * One that is meant to be pressed again and again, such as "Next page", says so with `data-repeats`.
 */
export function ignoreSecondClick(event: MouseEvent): void {
  const button = event.target instanceof Element && event.target.closest('button, [role=menuitem]');
  if (event.detail < 2 || !button || button.closest('[data-repeats]')) return;
  event.preventDefault();
  event.stopPropagation();
}

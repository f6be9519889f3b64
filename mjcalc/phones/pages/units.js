// Scores are typed in hundreds (324) or in full (32400). These are the rules of the desk's
// score_units.py, kept here too because the page must read them without Wi-Fi.

// What to multiply each by. `typed` has null for a blank.
export function scoreUnits(typed, total) {
  const choices = typed.map((value) => (value % 100 ? [100] : [100, 1]));
  const inFull = typed.some((value) => value % 100 === 0 && Math.abs(value) >= 10000);
  const likely = choices.map((own) => own.at(inFull ? -1 : 0));
  if (typed.includes(null)) return likely;
  const readings = choices.reduce((all, own) => all.flatMap((units) => own.map((unit) => [...units, unit])), [[]]);
  const points = (units) => typed.map((value, seat) => value * units[seat]);
  const fits = (units) => points(units).reduce((sum, score) => sum + score) === total;
  const fitting = new Map([...readings, likely].filter(fits).map((units) => [String(points(units)), units]));
  return fitting.size === 1 ? [...fitting.values()][0] : likely;
}

// Beside 32400, 300 may be either. Only the total can tell, so no remainder is offered.
export function isAmbiguous(typed, units) {
  return typed.some((value, seat) => units[seat] === 1 && Boolean(value) && Math.abs(value) < 1000);
}

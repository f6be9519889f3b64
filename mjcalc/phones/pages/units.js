// How many points a typed score means. These are the rules of the desk's score_units.py, kept
// here too because the page must read scores without Wi-Fi. `unit` is the rules' own, 1000 or 100.

const isFull = (value) => value % 100 === 0 && Math.abs(value) >= 10000;

function besideHundreds(typed) {
  return typed.map((value) => (typed.some(isFull) && value % 100 === 0 ? 1 : 100));
}

function besideThousands(typed, total) {
  const own = (value) => (Math.abs(value) * 1000 <= total * 1.5 ? 1000 : isFull(value) || value % 1000 === 0 ? 1 : 100);
  return typed.map((value) => (value ? own(value) : Math.min(...typed.map(own))));
}

// What to multiply each by. `typed` has null for a blank.
export function scoreUnits(typed, total, unit) {
  const likely = unit === 1000 ? besideThousands(typed, total) : besideHundreds(typed);
  if (typed.includes(null) || likely.every((each) => each === 1000)) return likely;
  const choices = typed.map((value) => [...new Set([unit, 100, 1])].filter((each) => (value * each) % 100 === 0));
  const readings = choices.reduce((all, own) => all.flatMap((units) => own.map((each) => [...units, each])), [[]]);
  const points = (units) => typed.map((value, seat) => value * units[seat]);
  const fits = (units) => points(units).reduce((sum, score) => sum + score) === total;
  const fitting = readings.filter(fits);
  const alike = fitting.find((units) => new Set(units).size === 1);
  const isPlain = new Set(fitting.map((units) => String(points(units)))).size === 1;
  return alike ?? (fits(likely) || !isPlain ? likely : fitting[0]);
}

// 300 beside 32400, or 30 beside 580, may be in either unit. Only the total can tell, so no remainder is offered.
export function isAmbiguous(typed, units) {
  const couldBeEither = (value, unit) =>
    unit === 1000 ? units.includes(100) && value % 10 === 0 : units.includes(1) && Math.abs(value) < 1000 && value % 100 === 0;
  return typed.some((value, seat) => Boolean(value) && couldBeEither(value, units[seat]));
}

export const potUnit = (typed, unit) => (typed * unit >= 100000 ? 1 : unit);
export const zeros = (unit) => String(unit).slice(1);

// What to type for these scores: in the rules' unit, unless one of them is finer.
export function scoreTexts(scores, unit) {
  const common = scores.some((score) => score % unit) ? 100 : unit;
  return scores.map((score) => String(score / common));
}

export function potText(points, unit) {
  return points ? String(points % unit || points >= 100000 ? points : points / unit) : "";
}

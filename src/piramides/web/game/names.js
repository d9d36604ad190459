// Shortening players' names to fit the room that there is. These functions are pure.

/**
 * For each name, ever shorter ways to write it that no other name shares. No word is cut, unless
 * it comes to the last way, which is an initial and the seat's number.
 * @param {string[]} names
 */
export function abbreviations(names) {
  const ways = names.map((name) => {
    const [first, ...rest] = name.split(" ");
    const initials = rest.filter((word) => !/^\p{Ll}{1,3}$/u.test(word)).map(initial);
    const shorter = [
      [first, ...rest.slice(0, 1)],
      [first, ...initials],
      [first, ...initials.slice(0, 1)],
      [first],
    ];
    return [
      name,
      ...shorter.map((words) => words.join(" ")).filter((way) => !/ \p{Ll}{1,3}$/u.test(way)),
    ];
  });
  return ways.map((own, seat) => {
    const others = ways.filter((_, other) => other !== seat).flat();
    const unique = own.filter((way, n) => n === 0 || !others.includes(way));
    return [...new Set([...unique, `${initial(own[0])} ${seat + 1}`])];
  });
}

/** @param {string} word */
function initial(word) {
  return /^\d+$/.test(word) ? word : `${[...word][0]}.`;
}

// The sentences that the scripts write. Each is whole, so that it can be translated.
"use strict";

(() => {
  let catalogue = { locale: "en", rules: [], translations: {}, own: {} };
  const lookUp = (values, name) => (Object.hasOwn(values, name) ? values[name] : undefined);
  const filled = (sentence, values) => sentence.replace(/\{(\w+)\}/g, (slot, name) => lookUp(values, name) ?? slot);

  /** A rule has a digit for each count below 200: its form. Beyond, the last two digits decide. */
  function sentence(one, several, count) {
    const english = count === 1 ? one : several;
    const [rule, ...forms] = lookUp(catalogue.translations, one) ?? [];
    const whole = Math.abs(Math.trunc(count));
    const form = catalogue.rules[rule]?.[whole < 200 ? whole : 100 + (whole % 100)];
    return lookUp(catalogue.own, english) ?? forms[form] ?? english;
  }

  /** The build calls this at the end of the file, unless the book is in plain English. */
  rollpress.learn = (given) => (catalogue = given);
  rollpress.number = (value) => value.toLocaleString(catalogue.locale, { numberingSystem: "latn" });

  /** `say("Throw a {die}.", { die: "d6" })`. The English must be written out where this is called. */
  rollpress.say = (english, values = {}) => filled(sentence(english, english, 1), values);
  rollpress.sayCount = (one, several, count, values = {}) =>
    filled(sentence(one, several, count), { count: rollpress.number(count), ...values });
})();

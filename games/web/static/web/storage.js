// What the page remembers, as JSON. Setting null forgets it.

/** @param {Storage} storage */
const store = (storage) => ({
  /** @type {<Name extends keyof Remembered>(name: Name) => Remembered[Name] | null} */
  get: (name) => JSON.parse(storage.getItem(`palace.${name}`) ?? "null"),
  /** @template {keyof Remembered} Name @param {Name} name
   * @param {Remembered[Name] | null} [value] */
  set(name, value) {
    if (value == null) storage.removeItem(`palace.${name}`);
    else storage.setItem(`palace.${name}`, JSON.stringify(value));
  },
});

/** This lasts, and all of the browser's tabs share it. */
export const inBrowser = store(localStorage);
/** This survives a reload, and ends with the tab. */
export const inTab = store(sessionStorage);

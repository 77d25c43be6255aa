// Updates the DOM in place, which preserves focus, selection and scroll position.
import morphdom from "morphdom";

const FIELDS = "input, option, select, textarea";

// A field's value is a property, which isEqualNode does not compare.
const isUnchanged = (current, next) =>
  current.isEqualNode(next) && !current.matches(FIELDS) && !current.querySelector(FIELDS);

export function morphChildren(target, markup) {
  morphdom(target, `<${target.localName}>${markup}</${target.localName}>`, {
    childrenOnly: true,
    onBeforeElUpdated: (current, next) => !isUnchanged(current, next),
  });
}

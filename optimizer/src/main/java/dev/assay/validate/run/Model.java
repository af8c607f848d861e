package dev.assay.validate.run;

/** What stands in for a function that has no body, at one call site. */
@FunctionalInterface
interface Model {
  Object call(Run run, Object[] arguments);
}

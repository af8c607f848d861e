package dev.assay.report.cost;

import java.util.Locale;

/** Builds HTML or SVG. Templates are the report's own, and every value put into one is escaped. */
final class Markup {
  private final StringBuilder text = new StringBuilder();

  /** Appends a template with each {@code {}} replaced by the next value. */
  Markup add(String template, Object... values) {
    int from = 0;
    for (Object value : values) {
      int hole = template.indexOf("{}", from);
      text.append(template, from, hole);
      escape(
          value instanceof Double number
              ? String.format(Locale.ROOT, "%.2f", number)
              : value.toString());
      from = hole + 2;
    }
    text.append(template, from, template.length());
    return this;
  }

  private void escape(String value) {
    for (int i = 0; i < value.length(); i++) {
      char next = value.charAt(i);
      if ("<>&\"'".indexOf(next) >= 0) {
        text.append("&#").append((int) next).append(';');
      } else {
        text.append(Character.isISOControl(next) ? '?' : next);
      }
    }
  }

  @Override
  public String toString() {
    return text.toString();
  }
}

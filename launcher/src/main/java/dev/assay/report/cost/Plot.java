package dev.assay.report.cost;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;

/** Estimates against measurements on logarithmic axes. What is right lies on the diagonal. */
record Plot(
    String title, String estimateLabel, String actualLabel, String legend, List<Point> points) {
  private static final double SIDE = 300;
  private static final double LEFT = 52;
  private static final double TOP = 10;
  private static final int MAX_TICKS = 7;

  /** A browser takes long over more, so beyond this many an even sample is drawn. */
  private static final int MAX_POINTS = 4000;

  /**
   * One dot.
   *
   * @param style its CSS class
   * @param anchor the id of the element that it links to
   */
  record Point(double estimate, double actual, String style, String label, String anchor) {}

  void write(Markup out) {
    DoubleSummaryStatistics range =
        points.stream()
            .flatMapToDouble(point -> DoubleStream.of(point.estimate(), point.actual()))
            .filter(value -> value > 0 && Double.isFinite(value))
            .map(Math::log10)
            .summaryStatistics();
    if (range.getCount() == 0) {
      return;
    }
    Scale scale =
        new Scale(
            (int) Math.floor(Math.max(range.getMin(), -1) - 0.3),
            (int) Math.ceil(range.getMax() + 0.01));
    out.add(
        "<figure><figcaption>{}</figcaption><svg viewBox=\"0 0 372 354\" role=\"img\""
            + " aria-label=\"{}\">",
        title,
        title);
    axes(out, scale);
    int stride = Math.ceilDiv(points.size(), MAX_POINTS);
    for (int i = 0; i < points.size(); i += stride) {
      Point point = points.get(i);
      out.add(
          "<a href=\"#{}\"><circle class=\"{}\" cx=\"{}\" cy=\"{}\" r=\"3\"><title>{}: {} {}, {}"
              + " {}</title></circle></a>",
          point.anchor(),
          point.style(),
          LEFT + scale.of(point.actual()),
          TOP + SIDE - scale.of(point.estimate()),
          point.label(),
          estimateLabel,
          Figures.amount(point.estimate()),
          actualLabel,
          Figures.amount(point.actual()));
    }
    out.add(
        "</svg><p class=\"note\">{}{}</p></figure>\n",
        legend,
        stride > 1 ? " One point in " + stride + " is drawn." : "");
  }

  private void axes(Markup out, Scale scale) {
    int step = Math.ceilDiv(scale.high() - scale.low(), MAX_TICKS);
    for (int power = scale.low(); power <= scale.high(); power += step) {
      double at = scale.of(Math.pow(10, power));
      String label = Math.abs(power) <= 3 ? Figures.amount(Math.pow(10, power)) : "1e" + power;
      out.add(
          "<path class=\"grid\" d=\"M{} {}v{}M{} {}h{}\"/>",
          LEFT + at,
          TOP,
          SIDE,
          LEFT,
          TOP + SIDE - at,
          SIDE);
      out.add(
          "<text x=\"{}\" y=\"{}\" text-anchor=\"middle\">{}</text>",
          LEFT + at,
          TOP + SIDE + 16,
          label);
      out.add(
          "<text x=\"{}\" y=\"{}\" text-anchor=\"end\">{}</text>",
          LEFT - 5,
          TOP + SIDE - at + 4,
          label);
    }
    out.add("<path class=\"diagonal\" d=\"M{} {}l{} {}\"/>", LEFT, TOP + SIDE, SIDE, -SIDE);
    out.add(
        "<text x=\"{}\" y=\"{}\" text-anchor=\"middle\">{}</text>",
        LEFT + SIDE / 2,
        TOP + SIDE + 36,
        actualLabel);
    out.add(
        "<text transform=\"translate(12 {}) rotate(-90)\" text-anchor=\"middle\">{}</text>",
        TOP + SIDE / 2,
        estimateLabel);
  }

  /** From one power of ten to another. What lies outside, as zero does, is drawn at the edge. */
  private record Scale(int low, int high) {
    double of(double value) {
      return SIDE * (Math.clamp(Math.log10(Math.max(0, value)), low, high) - low) / (high - low);
    }
  }
}

package dev.assay.audit;

/** What some instructions were predicted to execute, and did. */
public record Totals(
    double predictedInstructions,
    long executedInstructions,
    double predictedCost,
    double executedCost) {
  public static final Totals NONE = new Totals(0, 0, 0, 0);

  public Totals plus(Totals other) {
    return new Totals(
        predictedInstructions + other.predictedInstructions,
        executedInstructions + other.executedInstructions,
        predictedCost + other.predictedCost,
        executedCost + other.executedCost);
  }

  /** How many times too high or too low the predicted instructions are; 1 if they are right. */
  public double miss() {
    double executed = (double) executedInstructions;
    return predictedInstructions == executed
        ? 1
        : Math.max(predictedInstructions / executed, executed / predictedInstructions);
  }

  /** The error in instructions as a share of those executed; positive if the prediction is high. */
  public double error() {
    return miss() == 1 ? 0 : predictedInstructions / (double) executedInstructions - 1;
  }

  /** The error in instructions, whichever way it goes. */
  public double gap() {
    return Math.abs(predictedInstructions - (double) executedInstructions);
  }
}

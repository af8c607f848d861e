package dev.assay.ir;

import java.util.List;

/**
 * All of a call but its operands, which are the arguments, then the inputs of each operand bundle,
 * then the callee. The convention is empty for C's.
 */
public record CallDetails(
    FunctionType functionType,
    String callingConvention,
    Attributes attributes,
    List<Bundle> bundles) {
  /** An operand bundle's tag and number of inputs. */
  public record Bundle(String tag, int size) {}

  public CallDetails {
    bundles = List.copyOf(bundles);
  }

  /** Those of a plain call to {@code callee}. */
  public static CallDetails of(Function callee) {
    return new CallDetails(
        callee.functionType(), callee.callingConvention(), Attributes.NONE, List.of());
  }

  public CallDetails withAttributes(Attributes changed) {
    return new CallDetails(functionType, callingConvention, changed, bundles);
  }

  int bundleInputCount() {
    int count = 0;
    for (int i = 0; i < bundles.size(); i++) {
      count += bundles.get(i).size();
    }
    return count;
  }
}

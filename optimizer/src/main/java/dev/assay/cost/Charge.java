package dev.assay.cost;

import dev.assay.target.Operation;
import dev.assay.target.Price;
import dev.assay.target.PriceKey;
import java.util.ArrayList;
import java.util.List;

/**
 * So many of one priced machine operation.
 *
 * @param why how the quantity came about, such as {@code split in 2}; empty if it is plain
 */
record Charge(Price price, double quantity, String why) {
  static List<Charge> invalid(String why) {
    return List.of(
        new Charge(
            new Price(new PriceKey(Operation.COPY), 0, 0, 0, 0, Price.Form.INVALID, null), 1, why));
  }

  static List<Charge> times(List<Charge> work, double count, String why) {
    if (count == 1) {
      return work;
    }
    List<Charge> scaled = new ArrayList<>(work.size());
    if (count != 0) {
      for (Charge charge : work) {
        scaled.add(
            new Charge(
                charge.price,
                charge.quantity * count,
                charge.why.isEmpty() || why.isEmpty()
                    ? why + charge.why
                    : why + ", " + charge.why));
      }
    }
    return scaled;
  }

  static List<Charge> both(List<Charge> first, List<Charge> second) {
    List<Charge> all = new ArrayList<>(first);
    all.addAll(second);
    return all;
  }

  static double size(List<Charge> work) {
    double size = 0;
    for (Charge charge : work) {
      size += charge.quantity * charge.price.size();
    }
    return size;
  }

  boolean isInvalid() {
    return price.form() == Price.Form.INVALID;
  }

  boolean isLibraryCall() {
    return price.form() == Price.Form.CALL;
  }
}

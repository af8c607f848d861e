package dev.assay.transform.reassociate;

import dev.assay.arith.WideInt;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.Value;
import dev.assay.transform.reassociate.Chains.Signed;
import dev.assay.transform.reassociate.Products.Product;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plans a sum: cancels and merges like terms, and takes out common factors and coefficients. */
final class Sums {
  /** The search for common factors is quadratic in the terms, and recurses on their degree. */
  private static final int MAX_FACTORED_TERMS = 128;

  private static final int MAX_DEGREE = 16;

  private final Plan plan;
  private final Chains chains;
  private final Products products;
  private final Numbers numbers;

  Sums(Plan plan, Chains chains) {
    this.plan = plan;
    this.chains = chains;
    products = new Products(plan, chains);
    numbers = plan.numbers();
  }

  Term plan(boolean distributes, boolean factors) {
    Tree tree = plan.tree();
    List<Product> terms = new ArrayList<>();
    tree.flatten(
            tree.root(),
            new SumReading.Weight(numbers.of(1), false),
            new SumReading(numbers, distributes))
        .forEach(
            (leaf, weight) -> {
              Constant number = Numbers.of(leaf);
              terms.add(
                  number == null
                      ? new Product(weight.coefficient(), Map.of(leaf, 1L))
                      : new Product(numbers.multiply(weight.coefficient(), number), Map.of()));
            });
    Signed sum =
        factors && terms.size() <= MAX_FACTORED_TERMS
            ? factor(merged(openProducts(terms)))
            : add(merged(terms), new ArrayList<>());
    return sum.negative() ? plan.negate(sum.term()) : sum.term();
  }

  /** Replaces each product by its factors, if it shares one with another term. */
  private List<Product> openProducts(List<Product> terms) {
    List<Product> opened = Lists.map(terms, this::open);
    Map<Value, Integer> occurrences = occurrences(opened);
    List<Product> chosen = new ArrayList<>();
    for (int i = 0; i < terms.size(); i++) {
      boolean shares =
          opened.get(i).powers().keySet().stream()
              .anyMatch(factor -> occurrences.getOrDefault(factor, 0) > 1);
      chosen.add(shares ? opened.get(i) : terms.get(i));
    }
    return chosen;
  }

  private Product open(Product term) {
    for (Value leaf : term.powers().keySet()) {
      if (leaf instanceof Instruction top
          && top.hasOneUse()
          && Family.of(top) == Family.PRODUCT
          && plan.tree().canAbsorb(top)) {
        Product inner = products.read(top);
        if (inner.powers().values().stream().mapToLong(Long::longValue).sum() <= MAX_DEGREE) {
          return new Product(numbers.multiply(term.number(), inner.number()), inner.powers());
        }
      }
    }
    return term;
  }

  private List<Product> merged(List<Product> terms) {
    Map<Map<Value, Long>, Constant> coefficients = new LinkedHashMap<>();
    terms.forEach(term -> coefficients.merge(term.powers(), term.number(), numbers::add));
    coefficients.values().removeIf(Numbers::isZero);
    List<Product> merged = new ArrayList<>(coefficients.size());
    coefficients.forEach((powers, number) -> merged.add(new Product(number, powers)));
    return merged;
  }

  /** Takes out the factor that most terms have, for as long as two have one. */
  private Signed factor(List<Product> terms) {
    List<Product> rest = new ArrayList<>(terms);
    List<Signed> factored = new ArrayList<>();
    for (Value common = commonest(rest); common != null; common = commonest(rest)) {
      Value factor = common;
      List<Product> quotients =
          Lists.map(
              Lists.filter(rest, term -> term.powers().containsKey(factor)),
              term -> divide(term, factor));
      rest.removeIf(term -> term.powers().containsKey(factor));
      Signed inner = factor(quotients);
      Term product =
          plan.apply(Family.PRODUCT.opcode(plan.type()), inner.term(), plan.term(factor));
      factored.add(new Signed(product, inner.negative()));
    }
    return add(rest, factored);
  }

  private static @Nullable Value commonest(List<Product> terms) {
    return occurrences(terms).entrySet().stream()
        .filter(entry -> entry.getValue() > 1)
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(null);
  }

  private static Map<Value, Integer> occurrences(List<Product> terms) {
    Map<Value, Integer> counts = new LinkedHashMap<>();
    terms.forEach(
        term -> term.powers().keySet().forEach(factor -> counts.merge(factor, 1, Integer::sum)));
    return counts;
  }

  private static Product divide(Product term, Value factor) {
    Map<Value, Long> powers = new LinkedHashMap<>(term.powers());
    powers.merge(factor, -1L, Long::sum);
    powers.remove(factor, 0L);
    return new Product(term.number(), powers);
  }

  /** Adds terms to {@code operands}. Those with one coefficient, up to sign, share one multiply. */
  private Signed add(List<Product> terms, List<Signed> operands) {
    Constant constant = null;
    Map<Constant, List<Signed>> byMagnitude = new LinkedHashMap<>();
    for (Product term : terms) {
      if (term.powers().isEmpty()) {
        constant = term.number();
      } else {
        boolean negative = Numbers.isNegative(term.number());
        byMagnitude
            .computeIfAbsent(
                negative ? numbers.negate(term.number()) : term.number(), _ -> new ArrayList<>())
            .add(new Signed(products.plan(new Product(numbers.of(1), term.powers())), negative));
      }
    }
    operands.addAll(byMagnitude.getOrDefault(numbers.of(1), List.of()));
    byMagnitude.remove(numbers.of(1));
    for (var group : byMagnitude.entrySet()) {
      Signed sum = chains.join(Family.SUM, group.getValue(), null);
      // A shift is cheaper than a multiply by a negative number, if a subtraction can take the
      // sign.
      WideInt magnitude = Constants.intValue(group.getKey());
      boolean keepsSign =
          sum.negative()
              && magnitude != null
              && magnitude.isPowerOfTwo()
              && (constant != null || Lists.anyMatch(operands, operand -> !operand.negative()));
      Constant factor =
          sum.negative() && !keepsSign ? numbers.negate(group.getKey()) : group.getKey();
      operands.add(new Signed(plan.scale(sum.term(), factor), keepsSign));
    }
    return operands.isEmpty()
        ? Signed.plus(plan.term(constant == null ? numbers.of(0) : constant))
        : chains.join(Family.SUM, operands, constant);
  }
}

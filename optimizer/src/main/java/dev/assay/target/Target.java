package dev.assay.target;

import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A processor as its target file, and those that it extends, describe it. Never changes once read.
 */
public final class Target {
  String name;
  @Nullable LlvmTarget llvm;
  final Map<Setting, Integer> settings = new EnumMap<>(Setting.class);
  final Map<String, Integer> vectorBitsWithout = new LinkedHashMap<>();
  final Map<Immediates.Use, Immediates> immediates = new EnumMap<>(Immediates.Use.class);
  final Map<RegisterClass, Addressing> addressing = new EnumMap<>(RegisterClass.class);
  final Map<MachineType, Addressing> addressingByType = new HashMap<>();
  final Map<MachineType, Boolean> reassociate = new HashMap<>();
  final Map<Unit, Unit> sharedUnits = new EnumMap<>(Unit.class);
  final Map<PriceKey, Price> prices = new LinkedHashMap<>();
  final Map<ContextRule, Weight> weights = new EnumMap<>(ContextRule.class);

  Target(String name) {
    this.name = name;
    for (ContextRule rule : ContextRule.values()) {
      weights.put(rule, new Weight(rule, rule.defaultWeight(), rule.defaultWeight(), null));
    }
  }

  public String name() {
    return name;
  }

  /** Null if LLVM has no such processor. */
  public @Nullable LlvmTarget llvm() {
    return llvm;
  }

  public int get(Setting setting) {
    return Objects.requireNonNull(settings.get(setting));
  }

  /**
   * The vector width for code that may use only these features, given as LLVM's attribute lists
   * them.
   */
  public int vectorBits(List<String> features) {
    int bits = get(Setting.VECTOR_BITS);
    for (Map.Entry<String, Integer> limit : vectorBitsWithout.entrySet()) {
      if (!features.contains("+" + limit.getKey())) {
        bits = Math.min(bits, limit.getValue());
      }
    }
    return bits;
  }

  /** The features of LLVM's that the vector width depends on. */
  public Set<String> vectorFeatures() {
    return Collections.unmodifiableSet(vectorBitsWithout.keySet());
  }

  public Immediates immediates(Immediates.Use use) {
    return immediates.getOrDefault(use, Immediates.NONE);
  }

  /** The addresses of an access of a type, which fills registers of a class. */
  public Addressing addressing(MachineType access, RegisterClass registers) {
    Addressing own = addressingByType.get(access);
    return own != null ? own : Objects.requireNonNull(addressing.get(registers));
  }

  public boolean reassociationPays(MachineType type) {
    return reassociate.getOrDefault(
        type, !type.isVector() || type.totalBits() <= get(Setting.REASSOCIATE_MAX_BITS));
  }

  /** The unit that an operation queues for, once those that the target shares are merged. */
  public Unit unit(PriceKey key) {
    return sharedUnits.getOrDefault(key.unit(), key.unit());
  }

  /** The price for exactly this key, or null. */
  public @Nullable Price exactPrice(PriceKey key) {
    return prices.get(key);
  }

  /** The price for this key, or else the operation's price for any type. */
  public Price price(PriceKey key) {
    Price exact = prices.get(key);
    return exact != null
        ? exact
        : Objects.requireNonNull(prices.get(new PriceKey(key.operation())));
  }

  public Weight weight(ContextRule rule) {
    return Objects.requireNonNull(weights.get(rule));
  }
}

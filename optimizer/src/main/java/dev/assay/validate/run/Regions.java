package dev.assay.validate.run;

import dev.assay.ir.GlobalValue;
import dev.assay.ir.GlobalVariable;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.validate.input.InputObject;
import dev.assay.validate.input.Keys;
import dev.assay.validate.input.Shape;
import dev.assay.validate.input.World;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The objects of one run that the input provides or that unknown code can reach. <em>Ambient</em>
 * objects are those that any callee may access without being given a pointer: external globals, and
 * inputs that are not {@code noalias}.
 */
final class Regions {
  /** A write by a callee to all ambient memory. */
  record Upheaval(long key, Object cause) {}

  /** Names an object's content after a callee wrote it. */
  record Rewritten(Object object, Object cause) {
    @Override
    public String toString() {
      return object + ", as " + cause + " leaves it";
    }
  }

  private final Run run;
  private final World world;
  private final Machine machine;
  private final Supply supply;
  private final Growth growth;
  private final Map<Allocation, Region> byObject = new LinkedHashMap<>();
  private @Nullable List<Region> listed;
  private final List<@Nullable Region> inputs = new ArrayList<>();
  private @Nullable Upheaval upheaval;

  Regions(Run run) {
    this.run = run;
    this.world = run.world();
    this.machine = run.machine();
    this.supply = new Supply(run, this);
    this.growth = new Growth(world);
  }

  Supply supply() {
    return supply;
  }

  Growth growth() {
    return growth;
  }

  @Nullable Upheaval upheaval() {
    return upheaval;
  }

  List<Region> all() {
    if (listed == null) {
      listed = List.copyOf(byObject.values());
    }
    return listed;
  }

  Region of(InputObject input) {
    while (inputs.size() <= input.number()) {
      inputs.add(null);
    }
    Region region = inputs.get(input.number());
    if (region == null) {
      region = create(input);
      inputs.set(input.number(), region);
    }
    return region;
  }

  /** For any live object that holds data. */
  Region of(Allocation object) {
    Allocation.Backing backing = object.backing();
    if (object.kind() == Allocation.Kind.GLOBAL
        && backing != null
        && !byObject.containsKey(object)) {
      backing.resume(object, false);
    }
    Region region = byObject.get(object);
    if (region == null || (!region.isLive() && !object.isDead())) {
      region = add(object);
      object.setBacking(region);
    }
    return region;
  }

  /**
   * This run's object for one of either run, or null for a local, which only its use can pair up.
   */
  @Nullable Allocation counterpart(Allocation object) {
    return switch (object.origin()) {
      case InputObject input -> of(input).object();
      case GlobalVariable variable when run.modules().isShared(variable) ->
          symbol(variable.name()).object();
      case null, default -> null;
    };
  }

  Pointer symbol(String name) {
    GlobalValue global = machine.program().module().global(name);
    if (global != null && machine.program().valueOf(global) instanceof Pointer pointer) {
      return pointer;
    }
    throw Fault.unsupported("a pointer to @" + name + ", which only one module has");
  }

  boolean isAmbient(Allocation object) {
    return switch (object.origin()) {
      case InputObject input -> !input.demand().exclusive() && !input.shape().code();
      case GlobalVariable variable ->
          !variable.linkage().isLocal() && run.modules().isShared(variable);
      case null, default -> false;
    };
  }

  /** Lets a callee rewrite all ambient objects, those that the run has yet to meet included. */
  void rewriteAmbient(Upheaval latest) {
    for (Region region : all()) {
      Allocation object = region.object();
      if (region.isLive() && isAmbient(object) && !object.isConstant()) {
        machine.memory().check(object.start(), object.size(), 1, true);
        region.cover(firstOverlay(object, latest));
        run.charge(object.size() / 64);
      }
    }
    upheaval = latest;
  }

  /**
   * What an object holds if the function has not written it, when the last upheaval was this one.
   */
  Image cleanImage(Allocation object, @Nullable Upheaval last) {
    Image initial =
        last == null || !isAmbient(object) ? run.variables().initialImage(object) : null;
    return initial != null
        ? initial
        : new Image(
            new Allocation(object.kind(), object.base(), object.size(), object.origin()),
            List.of(firstOverlay(object, last)));
  }

  Region add(Allocation object) {
    Region region = new Region(this, object);
    byObject.put(object, region);
    listed = null;
    return region;
  }

  /** What the input gives an input object or a global. */
  Overlay firstOverlay(Allocation object, @Nullable Upheaval last) {
    long key;
    long anchor = 0;
    Object label = Objects.requireNonNull(object.origin());
    if (label instanceof InputObject input) {
      key = input.key();
      anchor = input.shape().before();
    } else {
      key = Keys.global(((GlobalVariable) label).name());
    }
    if (last != null && isAmbient(object) && !object.isConstant()) {
      key = Keys.child(last.key(), key);
      label = new Rewritten(label, last.cause());
    }
    return new Overlay(0, object.size(), world.layer(key), anchor, label);
  }

  private Region create(InputObject input) {
    Shape shape = input.shape();
    run.charge(16 + shape.size() / 64);
    Allocation object =
        shape.code()
            ? new Allocation(Allocation.Kind.FUNCTION, input.anchor(), 0, input)
            : new Allocation(
                Allocation.Kind.INPUT, input.anchor() - shape.before(), shape.size(), input);
    if (shape.constant()) {
      object.makeConstant();
    }
    Region region = add(object);
    region.start(firstOverlay(object, upheaval));
    object.setBacking(region);
    object.permit(false);
    machine.addresses().created(object);
    return region;
  }
}

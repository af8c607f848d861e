package dev.assay.validate.input;

import dev.assay.arith.NarrowInt;
import dev.assay.arith.WideInt;
import dev.assay.ir.IntRange;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.runtime.Fault;
import dev.assay.validate.input.Cell.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** An input as far as one trial has unfolded it. Both sides read from the same world. */
public final class World {
  /** Values past this many are drawn all the same, but cannot be mutated one by one. */
  private static final int MAX_CELLS = 1024;

  private static final int MAX_OBJECTS = 4096;

  /** Zero sets no depth. */
  private static final int[] DEPTHS = {0, 0, 0, 0, 2, 3, 4, 5};

  private static final int MAX_DEPTH = 16;

  private final Input input;
  private final Terrain terrain;
  private final List<Cell> cells = new ArrayList<>();
  private final Map<Long, Datum> answers = new HashMap<>();
  private final Map<Long, InputObject> objectsByKey = new HashMap<>();
  private final List<InputObject> objects = new ArrayList<>();
  private final Map<Long, Layer> layers = new HashMap<>();

  /** By an object's key, the object that held the first pointer to it. */
  private final Map<Long, InputObject> holders = new HashMap<>();

  /** The loads that have read a pointer from an object that they led to themselves. */
  private final Set<Object> links = new HashSet<>();

  /** The objects of which only the address has been used, so that nothing is yet demanded. */
  private final Set<Long> unclaimed = new HashSet<>();

  private final Set<Long> oddlyReached = new HashSet<>();
  private long drawn;

  public World(Input input, Terrain terrain) {
    this.input = input;
    this.terrain = terrain;
  }

  public Input input() {
    return input;
  }

  public Terrain terrain() {
    return terrain;
  }

  /** What has been read, in order. */
  public List<Cell> cells() {
    return cells;
  }

  /**
   * The input with the form of each object fixed, so that it unfolds in the same way whatever is
   * learned later.
   */
  public Input settled() {
    Map<Long, Shape> shapes = new HashMap<>();
    objects.forEach(object -> shapes.put(object.key(), object.shape()));
    return shapes.isEmpty() ? input : input.withShapes(shapes);
  }

  /** The globals that the input points into. */
  public List<Datum.Symbol> symbols() {
    return cells.stream()
        .map(Cell::value)
        .filter(Datum.Symbol.class::isInstance)
        .map(Datum.Symbol.class::cast)
        .toList();
  }

  /**
   * Whether only its own pointer leads to the object, so that what it needs says something of that
   * pointer.
   */
  public boolean isTypical(InputObject object) {
    return !oddlyReached.contains(object.key());
  }

  public long valuesDrawn() {
    return drawn;
  }

  public List<InputObject> objects() {
    return objects;
  }

  public InputObject object(long key) {
    return object(key, Demand.plain(Type.PTR, null));
  }

  /** The object at or near an address. */
  @Nullable InputObject objectAt(long address) {
    long number = terrain.numberAt(address);
    return number >= 0 && number < objects.size() ? objects.get((int) number) : null;
  }

  /** The pointer that was read from which an address most likely comes: the nearest before it. */
  @Nullable Cell pointerTo(long address) {
    InputObject object = objectAt(address);
    Cell nearest = null;
    long least = -1;
    for (Cell cell : object == null ? List.<Cell>of() : cells) {
      if (object != null
          && cell.value() instanceof Datum.Into(long key, long offset)
          && key == object.key()
          && Long.compareUnsigned(address - object.anchor() - offset, least) <= 0) {
        nearest = cell;
        least = address - object.anchor() - offset;
      }
    }
    return nearest;
  }

  public Layer layer(long key) {
    return layers.computeIfAbsent(key, _ -> new Layer(key, input.contents().get(key)));
  }

  /** An arbitrary byte that is not worth mutating. */
  public byte noise(Layer layer, long offset) {
    return (byte) Keys.child(input.seed() ^ layer.key(), offset);
  }

  /** As {@link #draw}, but the same whenever this key is asked for. */
  public Datum answer(long key, Cell.Place place, Demand demand, List<Datum> escaped) {
    Datum known = answers.get(key);
    if (known == null) {
      known = draw(key, place, demand, escaped);
      answers.put(key, known);
    }
    return known;
  }

  /** One of a callee's decisions, as 8 bits, given how to draw it. */
  public int conduct(
      long key, Object owner, java.util.function.ToIntFunction<SplittableRandom> usual) {
    Datum datum = answers.get(key);
    if (datum == null) {
      Demand demand = Demand.plain(Type.I8, null);
      datum = input.overrides().get(key);
      if (datum == null || !demand.admits(datum)) {
        datum = Datum.of(Byte.SIZE, usual.applyAsInt(randomFor(key)));
      }
      answers.put(key, datum);
      note(new Cell(key, new Cell.Place(Role.CONDUCT, owner, 0), demand, datum));
    }
    return (int) ((Datum.Bits) datum).bits().low();
  }

  /**
   * A new scalar for memory, which the caller keeps in a layer. {@code escaped} lists the pointers
   * to the run's own objects that it may be.
   */
  public Datum draw(long key, Cell.Place place, Demand demand, List<Datum> escaped) {
    InputObject holder = place.owner() instanceof InputObject object ? object : null;
    Datum datum = input.overrides().get(key);
    if (datum == null
        || !demand.admits(datum)
        || intrudes(datum, key, demand)
        || (datum instanceof Datum.Escaped && !escaped.contains(datum))) {
      datum = choose(key, holder, demand, escaped);
    }
    if (datum instanceof Datum.Beside beside && !objectsByKey.containsKey(beside.object())) {
      unclaimed.add(object(beside.object()).key());
    }
    if (datum instanceof Datum.Into into) {
      if (holder != null && !objectsByKey.containsKey(into.object())) {
        holders.put(into.object(), holder);
      }
      InputObject object = object(into.object(), demand);
      if (unclaimed.remove(object.key())) {
        register(
            new InputObject(
                object.key(), object.number(), object.anchor(), object.shape(), demand));
      }
      if (into.object() != key || into.offset() != 0) {
        oddlyReached.add(into.object());
      }
    }
    note(new Cell(key, place, demand, datum));
    return datum;
  }

  private Datum choose(long key, @Nullable InputObject holder, Demand demand, List<Datum> escaped) {
    if (holder != null && demand.admits(Datum.NULL) && endsStructure(holder, demand.site())) {
      return Datum.NULL;
    }
    SplittableRandom random = randomFor(key);
    return !escaped.isEmpty()
            && demand.admits(escaped.getFirst())
            && random.nextInt(256) < input.style().oddPointers()
        ? escaped.get(random.nextInt(escaped.size()))
        : invent(key, demand, input.style(), random);
  }

  /**
   * A tree in which each pointer gets a new node has no end, and chance seldom gives it one. So in
   * half of all inputs, a load that leads to its own kind gives null at some depth.
   */
  private boolean endsStructure(InputObject holder, @Nullable Object site) {
    int deepest = DEPTHS[Math.floorMod(Keys.child(input.seed(), 0), DEPTHS.length)];
    if (deepest == 0 || site == null || input.mode() == Input.Mode.LONG) {
      return false;
    }

    int depth = 0;
    for (InputObject node = holder;
        node != null && depth < MAX_DEPTH;
        node = holders.get(node.key())) {
      if (site.equals(node.demand().site())) {
        links.add(site);
      }
      depth++;
    }
    return depth >= deepest && links.contains(site);
  }

  /** A value for the demand, which may lean on what has been read so far. */
  Datum invent(long key, Demand demand, Style style, SplittableRandom random) {
    if (!demand.defined() && random.nextInt(256) < style.irregular()) {
      return !terrain.isWild() || random.nextBoolean() ? Datum.POISON : Datum.UNDEF;
    }
    if (demand.type() instanceof PointerType) {
      Datum odd = random.nextInt(256) < style.oddPointers() ? oddPointer(key, random) : null;
      return odd != null && demand.admits(odd) && !intrudes(odd, key, demand)
          ? odd
          : new Datum.Into(key, 0);
    }
    for (int attempt = 0; ; attempt++) {
      WideInt bits =
          (attempt < 4 ? style.numbers() : Numbers.MIXED)
              .draw(demand.type(), random, terrain.dictionary(), earlier(demand.type(), random));
      if (demand.admits(new Datum.Bits(bits)) || attempt == 32) {
        return new Datum.Bits(bits);
      }
      if (!demand.ranges().isEmpty()) {
        IntRange range = demand.ranges().get(random.nextInt(demand.ranges().size()));
        WideInt length = range.upper().sub(range.lower());
        return new Datum.Bits(
            length.isZero()
                ? bits
                : range.lower().add(random.nextInt(4) == 0 ? length.add(-1) : bits.urem(length)));
      }
    }
  }

  private Datum oddPointer(long key, SplittableRandom random) {
    List<String> symbols = terrain.dictionary().symbols();
    int way = random.nextInt(16);
    if (way < 9 && !objects.isEmpty()) {
      long other =
          objects
              .get(random.nextBoolean() ? objects.size() - 1 : random.nextInt(objects.size()))
              .key();
      long offset = random.nextInt(3) == 0 ? 0 : random.nextLong(-8, 9) << random.nextInt(4);
      return way == 0 && terrain.isWild()
          ? new Datum.Beside(other, random.nextInt(4) == 0 ? offset : 0)
          : new Datum.Into(other, offset);
    }
    if (way < 12 && way % 2 == 0 && !symbols.isEmpty()) {
      return new Datum.Symbol(symbols.get(random.nextInt(symbols.size())), 0);
    }
    int bits = Math.min(Long.SIZE, terrain.layout().pointerBits(0));
    return switch (random.nextInt(6)) {
      case 0 -> new Datum.Address(-random.nextLong(1, 33));
      case 1 ->
          new Datum.Address(
              (random.nextBoolean() ? 0 : NarrowInt.signBit(bits)) + random.nextLong(-8, 9));
      case 2 -> new Datum.Into(key, random.nextLong(1, 9));
      default -> Datum.NULL;
    };
  }

  /** Whether the pointer would share an object that another pointer has to itself. */
  private boolean intrudes(Datum datum, long key, Demand demand) {
    if (!(datum instanceof Datum.Into into) || into.object() == key || input.isCaptured()) {
      return false;
    }
    InputObject other = objectsByKey.get(into.object());
    if (other == null) {
      return demand.exclusive() || !Keys.isSpan(into.object());
    }
    return demand.exclusive()
        || unclaimed.contains(other.key())
        || other.key() == Keys.AT_NULL
        || other.demand().exclusive();
  }

  private @Nullable WideInt earlier(Type type, SplittableRandom random) {
    Cell cell =
        cells.isEmpty()
            ? null
            : cells.get(cells.size() - 1 - random.nextInt(Math.min(cells.size(), 8)));
    return cell != null
            && cell.value() instanceof Datum.Bits(WideInt bits)
            && cell.demand().type().equals(type)
        ? bits
        : null;
  }

  private InputObject object(long key, Demand demand) {
    InputObject object = objectsByKey.get(key);
    if (object == null) {
      Shape shape = input.shapes().get(key);
      shape = shape != null ? shape : terrain.shapeFor(demand);
      long anchor = terrain.anchorOf(objects.size(), shape);
      if (anchor == 0 || objects.size() == MAX_OBJECTS) {
        throw Fault.limit("the input has too many objects");
      }
      object =
          new InputObject(key, objects.size(), key == Keys.AT_NULL ? 0 : anchor, shape, demand);
      objects.add(object);
      register(object);
    }
    return object;
  }

  private void register(InputObject object) {
    objectsByKey.put(object.key(), object);
    objects.set(object.number(), object);
  }

  private SplittableRandom randomFor(long key) {
    return new SplittableRandom(Keys.child(input.seed(), key));
  }

  private void note(Cell cell) {
    drawn++;
    if (cells.size() < MAX_CELLS) {
      cells.add(cell);
    }
  }
}

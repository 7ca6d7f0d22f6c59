package dev.decant.typing;

import dev.decant.error.Place;
import dev.decant.json.JsonString;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A key or header of the inputs, at any depth, with its evidence. Workers share it; only merging changes that. */
final class Field {
    /** What becomes of an object in this field. */
    enum Objects {
        /** Its members are columns, unless the field has other values too. */
        SPLIT_IF_ALONE,
        SPLIT,
        WHOLE
    }

    final @Nullable Field parent;
    final String source;

    /** The name that its column has unless that is taken. */
    final String name;

    final Objects objects;

    /** Whether the guess in force keeps its objects whole. */
    final boolean whole;

    /** Whether it, or a field inside it, could be a column that is kept. */
    final boolean wanted;

    final Map<JsonString, Field> children = new ConcurrentHashMap<>();
    final Findings findings = new Findings();

    /** The children that good rows have had, in the order in which they came. */
    final List<Field> seenChildren = new ArrayList<>();

    /** The fields of the same name that have stood in one input with this one. */
    final Set<Field> rivals = new HashSet<>();

    @Nullable
    Place lastInput;

    volatile @Nullable Slot slot;
    /** Whether a pass whose evidence was absorbed had a plan for it. */
    boolean triedElsewhere;

    Field(@Nullable Field parent, String source, Objects objects, boolean whole, boolean wanted) {
        this.parent = parent;
        this.source = source;
        this.name = ColumnNames.normalize(source);
        this.objects = objects;
        this.whole = whole;
        this.wanted = wanted;
    }

    /** Whether it has had a value, if only in a bad row. */
    boolean isTried() {
        Slot own = slot;
        return triedElsewhere || (own != null && own.plan != null);
    }

    boolean isTag() {
        return source.startsWith(Column.TAG);
    }

    /** Whether, by its evidence, its objects are the values of one column. */
    boolean isWholeByEvidence() {
        int traits = findings.traits();
        boolean mixed = hasValuesBesideObjects();
        boolean onlyEmpty = Traits.any(traits, Traits.EMPTY_OBJECT) && !Traits.any(traits, Traits.OBJECT);
        return objects == Objects.WHOLE
                || (objects == Objects.SPLIT_IF_ALONE && Traits.any(traits, Traits.NESTED) && (mixed || onlyEmpty));
    }

    /** Whether, by its evidence, it is a column rather than only the way to others. */
    boolean isColumn() {
        return isWholeByEvidence()
                || hasValuesBesideObjects()
                || (objects != Objects.SPLIT && !Traits.any(findings.traits(), Traits.OBJECT));
    }

    private boolean hasValuesBesideObjects() {
        return Traits.any(findings.traits(), Traits.OTHER | Traits.NULL_WORD);
    }
}

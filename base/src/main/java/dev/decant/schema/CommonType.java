package dev.decant.schema;

import dev.decant.schema.ColumnType.Kind;
import dev.decant.schema.ColumnType.Member;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How types widen, between inputs and between loads. Whether the values survive it is for {@link Precision} to say. */
public final class CommonType {
    private static final int BIGINT_DIGITS = 19;

    private CommonType() {}

    /** The type for the values of a stored type and an added one, or null if there is none. */
    public static @Nullable ColumnType of(ColumnType stored, ColumnType added) {
        if (stored.equals(added)) {
            return stored;
        } else if (stored.isNested() || added.isNested()) {
            return ofNested(stored, added);
        } else if (stored.isNumber() && added.isNumber()) {
            return ofNumbers(stored, added);
        } else if (stored.isTemporal() && added.isTemporal()) {
            return stored.kind() == Kind.DATE ? added : added.kind() == Kind.DATE ? stored : null;
        }
        return null;
    }

    /**
     * The first type from {@code least} on, among bigint, double and decimal, that holds some numbers; null if none does.
     *
     * @param whole the most digits that they have before the point
     * @param scale the most after it
     */
    public static @Nullable ColumnType holding(
            ColumnType least, int whole, int scale, boolean fitBigint, boolean fitDouble) {
        if (least.kind() == Kind.DECIMAL
                ? Precision.fitsDecimal(whole, scale, least)
                : fitBigint && least.kind() == Kind.BIGINT) {
            return least;
        } else if (least.kind() != Kind.DECIMAL && fitDouble) {
            return ColumnType.DOUBLE;
        }
        // Nothing tells how many digits stored doubles have, so they get as many on either side as can be spared.
        int kept =
                least.kind() == Kind.DOUBLE ? ColumnType.MAX_PRECISION - Math.max(whole, BIGINT_DIGITS) : least.scale();
        int needed = Math.max(scale, kept);
        return whole + needed <= ColumnType.MAX_PRECISION && needed >= 0
                ? ColumnType.decimal(ColumnType.MAX_PRECISION, needed)
                : null;
    }

    /** A struct gains the members that it lacks. JSON holds any list or struct. */
    private static @Nullable ColumnType ofNested(ColumnType stored, ColumnType added) {
        if (stored.kind() == Kind.JSON || added.kind() == Kind.JSON) {
            return ColumnType.JSON;
        } else if (stored.kind() != added.kind()) {
            return null;
        } else if (stored.kind() != Kind.STRUCT) {
            int last = stored.members().size() - 1;
            ColumnType inner = ofMembers(stored.member(last), added.member(last));
            if (inner == null || (stored.kind() == Kind.MAP && !stored.member(0).equals(added.member(0)))) {
                return null;
            }
            return stored.kind() == Kind.MAP ? ColumnType.map(stored.member(0), inner) : ColumnType.list(inner);
        }
        List<Member> members = new ArrayList<>(stored.members());
        for (Member member : added.members()) {
            int position = stored.indexOf(member.name());
            ColumnType common = position < 0 ? null : ofMembers(stored.member(position), member.type());
            if (common != null) {
                members.set(position, new Member(member.name(), common));
            } else if (members.stream().anyMatch(other -> other.name().equalsIgnoreCase(member.name()))) {
                return null;
            } else {
                members.add(member);
            }
        }
        return ColumnType.struct(members);
    }

    private static @Nullable ColumnType ofMembers(ColumnType stored, ColumnType added) {
        if (stored.equals(added) || added.kind() == Kind.UNKNOWN || stored.kind() == Kind.JSON) {
            return stored;
        }
        return stored.kind() == Kind.UNKNOWN || added.kind() == Kind.JSON
                ? added
                : of(stored.promoted(), added.promoted());
    }

    private static ColumnType ofNumbers(ColumnType stored, ColumnType added) {
        if (added.kind() == Kind.DOUBLE || (stored.kind() == Kind.DOUBLE && added.kind() == Kind.BIGINT)) {
            return ColumnType.DOUBLE;
        }
        // Beside doubles, it is the added rows that need a decimal's digits.
        int whole = Math.max(wholeDigits(stored), wholeDigits(added));
        int scale = Math.max(stored.scale(), added.scale());
        return ColumnType.decimal(Math.min(ColumnType.MAX_PRECISION, whole + scale), scale);
    }

    private static int wholeDigits(ColumnType type) {
        return switch (type.kind()) {
            case BIGINT -> BIGINT_DIGITS;
            case DOUBLE -> ColumnType.MAX_PRECISION;
            default -> type.precision() - type.scale();
        };
    }
}

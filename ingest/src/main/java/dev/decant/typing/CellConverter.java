package dev.decant.typing;

import dev.decant.format.parquet.VectorValues;
import dev.decant.json.Json;
import dev.decant.json.JsonObject;
import dev.decant.json.Value;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Converts single values as a rule asks, with no other value of their column to go by. */
final class CellConverter {
    private final ColumnOptions options;
    private final CellReader reader;
    private final ColumnVector vector = new ColumnVector();
    private final VectorValues values = new VectorValues();
    private final Planner planner = new Planner(List.of());
    private int refused;
    private @Nullable String misfit;

    CellConverter(ColumnOptions options) {
        this.options = options;
        this.reader = new CellReader(options, (row, traits, text) -> {
            refused = traits;
            misfit = text;
        });
    }

    /** Throws {@link Conversions.BadRow} if the value does not fit a type that the rule gives. */
    Value convert(Value written, Rule rule, boolean implied) {
        if (rule.given() == null && rule.format() == null && rule.mark() == Choice.OPEN) {
            return options.isNull(written) ? Value.NULL : written;
        }
        Value value = written instanceof JsonObject object ? Wrappers.unwrap(object) : written;
        ColumnType declared = rule.declared();
        if (declared != null && fits(value, rule, new Plan(declared, rule.reading(), true), implied)) {
            return converted();
        }
        Findings findings = new Findings();
        vector.reset(ColumnType.TEXT, 1);
        Evidence evidence = reader.begin(rule, null, implied, 0, ~0, vector);
        reader.read(0, value);
        findings.of(implied).add(evidence);
        Plan plan = planner.plan(rule, findings);
        boolean asked = plan.type().isNumber()
                ? rule.mark() != Choice.OPEN
                : plan.type().isTemporal() && rule.format() != null;
        if (rule.given() == null && !asked) {
            return options.isNull(written) ? Value.NULL : written;
        } else if (!fits(value, rule, plan, implied)) {
            throw new Conversions.BadRow(new Refusal(rule, plan, refused).fault(String.valueOf(misfit)));
        }
        return converted();
    }

    private boolean fits(Value value, Rule rule, Plan plan, boolean implied) {
        misfit = null;
        vector.reset(plan.type(), 1);
        reader.begin(rule, plan, implied, 0, ~0, vector);
        reader.read(0, value);
        return misfit == null;
    }

    private Value converted() {
        Value value = values.of(vector, 0).detach();
        return vector.type().equals(ColumnType.JSON) && value != Value.NULL ? Json.parse(value.toString()) : value;
    }
}

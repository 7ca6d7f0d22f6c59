package dev.decant.options;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import picocli.CommandLine.Mixin;

/** All that defines one table: the flags of {@code decant load}, which are also its keys in the project file. */
public final class TableOptions {
    @Mixin
    public final SourceOptions source = new SourceOptions();

    @Mixin
    public final UnpackOptions unpack = new UnpackOptions();

    @Mixin
    public final DecodeOptions decode = new DecodeOptions();

    @Mixin
    public final ReadOptions read = new ReadOptions();

    @Mixin
    public final JqOptions jq = new JqOptions();

    @Mixin
    public final TypeOptions type = new TypeOptions();

    @Mixin
    public final SqlOptions sql = new SqlOptions();

    @Mixin
    public final CommitOptions commit = new CommitOptions();

    @Mixin
    public final IncrementOptions increment = new IncrementOptions();

    @Mixin
    public final EngineOptions engine = new EngineOptions();

    @Mixin
    public final TriggerOptions trigger = new TriggerOptions();

    /** Whether the table has no inputs, and is the result of its SQL over other tables. */
    public boolean isModel() {
        return source.from.isEmpty() && sql.isGiven();
    }

    /** A copy whose options can be set anew. It shares this one's lists and maps, which must be replaced, not changed. */
    public TableOptions copy() {
        TableOptions copy = new TableOptions();
        try {
            for (Field stage : TableOptions.class.getFields()) {
                for (Field option : stage.getType().getFields()) {
                    if (!Modifier.isFinal(option.getModifiers())) {
                        option.set(stage.get(copy), option.get(stage.get(this)));
                    }
                }
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        return copy;
    }
}

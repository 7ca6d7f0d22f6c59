package dev.decant.options;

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
    public final EngineOptions engine = new EngineOptions();

    @Mixin
    public final TriggerOptions trigger = new TriggerOptions();

    /** Whether the table has no inputs, and is the result of its SQL over other tables. */
    public boolean isModel() {
        return source.from.isEmpty() && sql.isGiven();
    }
}

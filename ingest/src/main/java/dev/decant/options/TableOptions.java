package dev.decant.options;

import picocli.CommandLine.Mixin;

/** Every stage of one table. Each flag here is a flag of {@code decant load} and a key in {@code decant.yaml}. */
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
}

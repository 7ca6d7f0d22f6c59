package dev.decant.cli.harness;

import dev.decant.cli.Decant;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A fresh folder for each test, to put Parquet files in and run commands on them. */
public abstract class ParquetFolder {
    @TempDir
    public Path folder;

    public Decant decant;
    public ParquetSamples samples;

    @BeforeEach
    public void start() {
        decant = Decant.in(folder);
        samples = new ParquetSamples(folder);
    }
}

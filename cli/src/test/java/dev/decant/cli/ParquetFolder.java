package dev.decant.cli;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A fresh folder for each test, to put Parquet files in and run commands on them. */
abstract class ParquetFolder {
    @TempDir
    Path folder;

    Decant decant;
    ParquetSamples samples;

    @BeforeEach
    void start() {
        decant = Decant.in(folder);
        samples = new ParquetSamples(folder);
    }
}

package dev.decant.cli.harness;

import dev.decant.cli.Decant;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty folder, and a {@link Decant} that runs commands in it. */
public abstract class CommandTest {
    protected Path folder;
    protected Decant decant;

    @BeforeEach
    final void enterEmptyFolder(@TempDir Path temporary) {
        folder = temporary;
        decant = Decant.in(folder);
    }
}

package dev.decant.stage;

import dev.decant.flow.Input;
import java.io.IOException;
import java.io.InputStream;

/** A plain file of which only some lines are to be staged. Its start is read all the same, for the format. */
public interface Piece extends Input {
    /** Those lines, as UTF-8. */
    InputStream text() throws IOException;

    long firstLine();

    boolean isLast();
}

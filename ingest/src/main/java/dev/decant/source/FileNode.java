package dev.decant.source;

import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder, on this machine or another, for {@link FileSearch} to walk. Nodes of one path are equal. A failure
 * to look is an exception, never an absence.
 *
 * @param <N> the implementing type
 */
public interface FileNode<N extends FileNode<N>> {
    /** With {@code /} between its parts. */
    String path();

    /** A link to a folder is one too. */
    boolean isFolder();

    boolean isLink();

    /** The absolute path with no links in it. */
    String realPath() throws IOException;

    /** What a relative or absolute path leads to from this folder, or null if there is nothing. */
    @Nullable
    N lookUp(String path) throws IOException;

    /** The entries of this folder that have a wanted name, in any order. */
    List<N> entries(Predicate<String> isWanted) throws IOException;
}

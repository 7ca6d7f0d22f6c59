package dev.decant.jq.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A whole program or module: its {@code module} directive, its imports, and its body. */
public record Unit(@Nullable Syntax metadata, List<Import> imports, Syntax body) {

    /** An {@code import} or, with an empty alias, an {@code include}. */
    public record Import(
            Syntax path,
            String alias,
            boolean data,
            @Nullable Syntax metadata) {}
}

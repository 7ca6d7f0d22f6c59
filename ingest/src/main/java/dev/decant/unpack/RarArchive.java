package dev.decant.unpack;

import com.github.junrar.ArchiveOptions;
import com.github.junrar.exception.RarException;
import com.github.junrar.exception.UnsupportedRarEncryptedException;
import com.github.junrar.exception.WrongPasswordException;
import com.github.junrar.rarfile.FileHeader;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** A RAR file of version 4 or 5, in one volume. The library verifies the checksums. */
final class RarArchive implements Archive {
    private final ArchiveFile file;
    private final com.github.junrar.Archive archive;
    private final Iterator<FileHeader> headers;

    RarArchive(ArchiveFile file) throws IOException {
        this.file = file;
        try {
            ArchiveOptions options = ArchiveOptions.builder()
                    .maxDictionarySize(Decompressors.dictionaryLimitKib() * 1024L)
                    .build();
            this.archive = new com.github.junrar.Archive(file.path().toFile(), options);
        } catch (WrongPasswordException | UnsupportedRarEncryptedException e) {
            throw Damage.encrypted(file.place());
        } catch (RarException e) {
            throw new IOException(e);
        }
        this.headers = archive.getFileHeaders().iterator();
    }

    @Override
    public @Nullable Member next() throws IOException {
        if (archive.hasBrokenHeaders()) {
            throw new IOException("a header is unreadable");
        }
        if (!headers.hasNext()) {
            return null;
        }
        FileHeader header = headers.next();
        Type type = header.isDirectory() ? Type.FOLDER : header.isEncrypted() ? Type.ENCRYPTED : Type.FILE;
        return new Member(header.getFileName(), type, header.getFullUnpackSize(), () -> open(header));
    }

    @Override
    public void close() throws IOException {
        archive.close();
    }

    private InputStream open(FileHeader header) throws IOException {
        file.consume(header.getFullPackSize());
        return archive.getInputStream(header);
    }
}

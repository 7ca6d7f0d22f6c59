package dev.decant.unpack;

import com.github.junrar.ArchiveOptions;
import com.github.junrar.RarFormat;
import com.github.junrar.exception.RarException;
import com.github.junrar.exception.UnsupportedRarEncryptedException;
import com.github.junrar.exception.WrongPasswordException;
import com.github.junrar.io.SeekableReadOnlyByteChannel;
import com.github.junrar.rarfile.BaseBlock;
import com.github.junrar.rarfile.EndArcHeader;
import com.github.junrar.rarfile.FileHeader;
import com.github.junrar.rarfile.HostSystem;
import com.github.junrar.rarfile.MainHeader;
import com.github.junrar.rarfile.rar5.Rar5BaseBlock;
import com.github.junrar.rarfile.rar5.Rar5BlockType;
import com.github.junrar.rarfile.rar5.Rar5MainHeader;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Iterator;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.jspecify.annotations.Nullable;

/** A RAR file of version 4 or 5, in one volume. The library verifies the checksums. */
final class RarArchive implements Archive {
    private static final int FIRST_VERSION_WITH_END = 29;

    /** Set in each byte of a number but its last. */
    private static final int MORE_BITS = 0x80;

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
            throw CorruptInput.encrypted(file.place());
        } catch (RarException e) {
            throw new IOException(e);
        }
        try {
            requireWhole(archive, file.place());
        } catch (IOException | DecantException e) {
            archive.close();
            throw e;
        }
        this.headers = archive.getFileHeaders().iterator();
    }

    @Override
    public @Nullable Member next() throws IOException {
        if (!headers.hasNext()) {
            return null;
        }
        FileHeader header = headers.next();
        return new Member(header.getFileName(), typeOf(header), header.getFullUnpackSize(), () -> open(header));
    }

    @Override
    public void close() throws IOException {
        archive.close();
    }

    /** The library reads an archive that is cut between two members, or one volume of several, as if it were all. */
    private static void requireWhole(com.github.junrar.Archive archive, Place place) throws IOException {
        if (archive.hasBrokenHeaders()) {
            throw new IOException("a header is unreadable");
        }
        boolean needsEnd = archive.getFileHeaders().isEmpty();
        boolean hasEnd = false;
        for (BaseBlock block : archive.getHeaders()) {
            if ((block instanceof MainHeader old && old.isMultiVolume())
                    || (block instanceof Rar5MainHeader main && main.isVolume())) {
                throw CorruptInput.unsupported(place, "an archive in several volumes");
            }
            if (archive.getFormat() == RarFormat.RAR50) {
                verifyHeader(archive.getChannel(), block.getPositionInFile());
            }
            needsEnd |= block instanceof Rar5MainHeader
                    || (block instanceof FileHeader member && member.getUnpVersion() >= FIRST_VERSION_WITH_END);
            hasEnd |= block instanceof EndArcHeader
                    || (block instanceof Rar5BaseBlock last && last.getRar5Type() == Rar5BlockType.ENDARC);
        }
        if (needsEnd && !hasEnd) {
            throw new EOFException();
        }
    }

    /** The library lets a damaged header pass for one of another kind, and so drops its member. */
    private static void verifyHeader(SeekableReadOnlyByteChannel file, long position) throws IOException {
        file.setPosition(position);
        byte[] stated = new byte[Integer.BYTES];
        file.readFully(stated, stated.length);
        CRC32 checksum = new CRC32();
        int size = 0;
        for (int shift = 0, next = MORE_BITS; next >= MORE_BITS; shift += 7) {
            next = file.read();
            checksum.update(next);
            size |= (next & (MORE_BITS - 1)) << shift;
        }
        byte[] header = new byte[size];
        file.readFully(header, size);
        checksum.update(header);
        if ((int) checksum.getValue()
                != ByteBuffer.wrap(stated).order(ByteOrder.LITTLE_ENDIAN).getInt()) {
            throw new IOException("a header's checksum does not match");
        }
    }

    private static Type typeOf(FileHeader header) {
        if (header.isDirectory()) {
            return Type.FOLDER;
        }
        boolean isOldLink = header.getHostOS() == HostSystem.unix
                && (header.getFileAttr() & UnixStat.FILE_TYPE_FLAG) == UnixStat.LINK_FLAG;
        if (isOldLink || header.getRedirection() != null) {
            return Type.SPECIAL;
        }
        return header.isEncrypted() ? Type.ENCRYPTED : Type.FILE;
    }

    private InputStream open(FileHeader header) throws IOException {
        file.consume(header.getFullPackSize());
        return archive.getInputStream(header);
    }
}

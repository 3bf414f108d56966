/** A multiple of the size of every record that is kept in pages, so that none straddles two. */
const PAGE_WORDS = 6144;

/** A long array whose edited copies share the pages that did not change, so that only the others are uploaded. */
export class PagedWords {
  private readonly ownPages = new Set<number>();

  private constructor(
    readonly pages: Uint32Array[],
    readonly length: number,
  ) {}

  static of(words: Uint32Array): PagedWords {
    const pages = Array.from({ length: Math.ceil(words.length / PAGE_WORDS) }, (_, page) =>
      words.subarray(page * PAGE_WORDS, (page + 1) * PAGE_WORDS),
    );
    return new PagedWords(pages, words.length);
  }

  get byteLength(): number {
    return 4 * this.length;
  }

  /** Only a copy that nothing else has seen yet may be written to. */
  copy(): PagedWords {
    return new PagedWords([...this.pages], this.length);
  }

  /** The words from `at` to the end of its page. */
  read(at: number): Uint32Array {
    return this.pages[Math.floor(at / PAGE_WORDS)].subarray(at % PAGE_WORDS);
  }

  writable(at: number): Uint32Array {
    const page = Math.floor(at / PAGE_WORDS);
    if (!this.ownPages.has(page)) this.pages[page] = this.pages[page].slice();
    this.ownPages.add(page);
    return this.read(at);
  }
}

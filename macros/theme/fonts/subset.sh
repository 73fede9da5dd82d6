#!/bin/sh
# Cuts the social card's font from Noto Sans CJK SC Bold (Debian's fonts-noto-cjk): Latin, Greek,
# punctuation, symbols, kana and the whole main block of Han characters, simplified and traditional.
set -eu
pyftsubset /usr/share/fonts/opentype/noto/NotoSansCJK-Bold.ttc --font-number=2 \
  --unicodes=20-7E,A0-17F,391-3C9,2010-2044,2100-22FF,2460-2473,25A0-25CF,3000-30FF,4E00-9FFF,FF01-FF5E,FFE0-FFE5 \
  --layout-features=kern --no-hinting --desubroutinize --flavor=woff \
  --output-file="$(dirname "$0")/card.woff"

# Cuts the formulas' font from DejaVu Math TeX Gyre (Debian's fonts-dejavu-extra): Latin, Greek, the
# usual operators, and italic, bold, script and double-struck letters. WOFF2 needs `brotli`.
pyftsubset /usr/share/fonts/truetype/dejavu/DejaVuMathTeXGyre.ttf \
  --unicodes=20-7E,A0,AC,AF-B1,B7,D7,F7,2C6-2DC,300-30C,332,391-3F5,2016,2026,2032-2034,203E,20D7,2102-2131,2190-2194,21A6,21D0-21D4,2200-222B,222E,223C,2243-2248,2260-226B,2282-2287,2295-2299,22A4,22A5,22C0-22C5,22EE-22F1,2308-230B,23DE,23DF,27E8,27E9,1D400-1D467,1D49C-1D4B5,1D538-1D550,1D6E2-1D71B \
  --layout-features= --no-hinting --flavor=woff2 \
  --output-file="$(dirname "$0")/../overrides/assets/fonts/math.woff2"

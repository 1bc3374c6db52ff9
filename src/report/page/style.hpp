#pragma once

#include <string_view>

namespace gpx::bench {

inline constexpr std::string_view page_style = R"(
:root { color-scheme: light dark; --page: #fff; --panel: #f6f8fa; --ink: #1b1f24; --faint: #57606a;
  --rule: #d8dee4; --good: #116329; --bad: #b3141f; --open: #7d4e00; --marked: #fff1b8;
  --c0: #0b62c4; --c1: #c2500a; --c2: #1a7f4b; --c3: #8b3fc7; --c4: #c2255c; --c5: #0b7c8a;
  --c6: #806b00; --c7: #57606a }
@media screen and (prefers-color-scheme: dark) { :root { --page: #14171c; --panel: #1c2128;
  --ink: #e6edf3; --faint: #9ea7b3; --rule: #333a44; --good: #56d364; --bad: #ff8880;
  --open: #e3b341; --marked: #4a3f12; --c0: #62adff; --c1: #ffa257; --c2: #4fd08a; --c3: #c99bff;
  --c4: #ff86b4; --c5: #45cfdd; --c6: #dcc84a; --c7: #aab3be } }
body { background: var(--page); color: var(--ink); font: 15px/1.45 system-ui, sans-serif;
  max-width: 1020px; margin: 0 auto; padding: 24px 20px 48px; overflow-wrap: anywhere }
h1 { font-size: 28px; line-height: 1.2; margin: 8px 0 10px }
h2 { font-size: 19px; margin: 36px 0 8px; padding-bottom: 4px; border-bottom: 1px solid var(--rule) }
h3 { font-size: 15px; margin: 18px 0 6px } h4 { font-size: 15px; margin: 0 }
p, li { color: var(--faint); margin: 4px 0 } ul { padding-left: 20px; margin: 6px 0 }
.answer p:not(.unclear), .card li { color: var(--ink) } .answer svg { margin-top: 18px }
.aside, footer { color: var(--faint); font-size: 12.5px } footer { margin-top: 36px }
.card { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); gap: 4px 32px;
  background: var(--panel); border-radius: 8px; padding: 14px 18px; margin: 10px 0 }
.card .table { margin: 0 } .card table { width: 100%; font-size: 12.5px }
.card td, .card th { padding: 2px 0 2px 12px; text-align: right } .card tr:last-child td { border: 0 }
.card td:first-child { padding-left: 0; text-align: left; color: var(--faint) }
.table { overflow-x: auto; margin: 8px 0 14px }
table { border-collapse: collapse; font-size: 13.5px; font-variant-numeric: tabular-nums;
  overflow-wrap: normal }
th, td { text-align: left; vertical-align: top; padding: 4px 16px 4px 0;
  border-bottom: 1px solid var(--rule) }
th { color: var(--faint); font-weight: 600 }
details { margin: 6px 0 } summary { cursor: pointer; color: var(--c0) }
.listings { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 1fr); gap: 12px;
  margin: 8px 0; max-height: 560px; overflow-y: auto }
pre { background: var(--panel); font: 11.5px/16px ui-monospace, monospace; margin: 4px 0;
  padding: 8px; border-radius: 6px; overflow-x: auto }
mark { background: var(--marked); color: inherit }
.faster { color: var(--good) } .slower, .failed, .missing { color: var(--bad) }
.unclear, .unverified { color: var(--open) } g.same { color: var(--faint) }
.faster, .slower, .failed, .missing { font-weight: 600 }
.charts { display: grid; gap: 8px 36px; grid-template-columns: repeat(auto-fill, minmax(min(460px, 100%), 1fr)) }
figure { margin: 14px 0 } figcaption { font-weight: 600; font-size: 14px; margin-bottom: 6px }
.wide { overflow-x: auto } .wide svg { min-width: 680px }
svg { width: 100%; display: block } text { fill: var(--faint); font-size: 12px }
.name text { fill: var(--ink); font-family: ui-monospace, monospace }
.faster text, .slower text { fill: currentColor } .value text { font-size: 10.5px }
line, polyline { stroke: currentColor; fill: none } polyline { stroke-width: 1.5 }
.grid { stroke: var(--rule) } .zero { stroke: var(--faint) } .sample, .stem { opacity: .45 }
.median { fill: currentColor } .interval { stroke-width: 7; opacity: .35 }
.bar { stroke-width: 10; opacity: .85 } .whisker { stroke: var(--ink) }
.legend { list-style: none; padding: 0; margin: 4px 0; display: flex; flex-wrap: wrap; gap: 0 16px;
  font-size: 12.5px }
.legend li::before { content: "\25CF  " } .legend span { color: var(--faint) }
.c0 { color: var(--c0) } .c1 { color: var(--c1) } .c2 { color: var(--c2) } .c3 { color: var(--c3) }
.c4 { color: var(--c4) } .c5 { color: var(--c5) } .c6 { color: var(--c6) } .c7 { color: var(--c7) }
@media screen and (max-width: 700px) { .card { grid-template-columns: minmax(0, 1fr) } }
@media print { :root { color-scheme: light } body { font-size: 12px; max-width: none; padding: 0 }
  .card, figure, svg, tr { break-inside: avoid } h2, h3, h2 + p { break-after: avoid }
  .card { border: 1px solid var(--rule) } .table, .listings { overflow: visible; max-height: none }
  table { font-size: 10px }
  details::details-content { content-visibility: visible } details:has(.listings, .charts):not([open]) { display: none } }
)";

}  // namespace gpx::bench

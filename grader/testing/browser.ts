import { chromium } from 'playwright-core';
import { findTool } from './tools.ts';

export function launchChromium() {
  return chromium.launch({ executablePath: findTool('chromium'), args: ['--disable-quic'] });
}

import type { Rule } from '@/lib/problems/rule';
import { httpContentType } from './http-content-type';
import { httpStatus } from './http-status';

export const HTTP_RULES: Rule[] = [httpStatus, httpContentType];
